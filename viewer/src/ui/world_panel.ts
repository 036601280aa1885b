// What the world is, which of its layers are shown, and what is loaded.
import { Color } from "three";
import { GAMES, LAYER_ORDER, layerLabel } from "../games";
import type { Layer } from "../library/protocol";
import type { LegendEntry } from "../scene/lines";
import { AXES } from "../scene/splits";
import { ROLES, rolesOf } from "../scene/zones";
import type { Overlays } from "../visit/overlays";
import type { Visit } from "../visit/visit";
import { byId, type Child, choice, facts, fill, hint, legend, make, section, toggle } from "./dom";
import { counted, grouped, sized, spoken } from "./words";

const FIRST_SPLIT_LEVELS = 2;
const PLATFORMS: Record<string, string> = {
  remastered: "Remastered",
  x360: "Xbox 360",
  xbox: "Xbox",
};

/** A piece of the panel. Its controls last, so that they keep the focus. */
interface Piece {
  element: HTMLElement;
  refresh(): void;
}

function surfaces({ loader }: Visit): LegendEntry[] {
  const chunks = [...loader.chunks.values()].filter(({ layer }) => layer === "collision");
  const materials = chunks.flatMap(({ parts }) => parts.map(({ look }) => look.source));
  return [...new Map(materials.map(({ name, colour }) => [name, colour]))]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([name, [red, green, blue]]) => ({
      label: name.replace("_", " "),
      colour: new Color(red, green, blue).getStyle(),
    }));
}

function layerPiece(visit: Visit, overlays: Overlays, layer: Layer): Piece {
  const { world } = visit;
  const control = toggle(layerLabel(world.game, layer), (isOn) => {
    const layers = world.layers.filter((other) => (other === layer ? isOn : visit.shows(other)));
    visit.show({ layers });
  });
  const colouring = choice(
    "Colour by",
    { type: "Path type", part: "Connected part" },
    (colouring) => visit.show({ colouring }),
  );
  const key = make("div");
  const entries = (): LegendEntry[] => {
    if (layer === "zones" && GAMES[world.game].hasLinks && !world.streams)
      return Object.values(ROLES);
    return layer === "collision"
      ? surfaces(visit)
      : layer === "routing"
        ? overlays.graphLegend
        : [];
  };
  const more = make("div", {}, layer === "routing" && colouring.element, key);
  return {
    element: make("div", {}, control.element, more),
    refresh() {
      control.set(visit.shows(layer));
      colouring.set(visit.display.colouring);
      more.hidden = !visit.shows(layer);
      fill(key, legend(entries()));
    },
  };
}

function splitsPiece(visit: Visit, overlays: Overlays): Piece {
  const control = toggle("Collision tree", (isOn) =>
    visit.show({ splitLevels: isOn ? FIRST_SPLIT_LEVELS : 0 }),
  );
  const slider = make("input", { type: "range", min: "1" });
  slider.oninput = () => visit.show({ splitLevels: slider.valueAsNumber });
  const count = make("span", { ariaHidden: "true" });
  const more = make(
    "div",
    {},
    make("label", { className: "slider" }, "Levels", slider, count),
    legend(AXES),
  );
  return {
    element: make("div", {}, control.element, more),
    refresh() {
      const { splitLevels } = visit.display;
      control.set(splitLevels > 0);
      more.hidden = splitLevels === 0;
      slider.max = String(overlays.treeLevels);
      slider.value = String(splitLevels);
      fill(count, `${slider.value} of ${slider.max}`);
    },
  };
}

function zoneFacts(visit: Visit): Child[] {
  const { world, located, loader, client } = visit;
  const zone = world.zones[located?.zone ?? -1];
  const neighbours = located?.links.map((link) => Number(world.zones[link.zone]?.id)) ?? [];
  neighbours.sort((a, b) => a - b);
  const units = new Set(
    [...loader.chunks.values()].map(({ unit }) => unit).filter((unit) => unit >= 0),
  );
  const roles = new Set<string>(rolesOf(world.zones, located));
  return [
    facts({
      [GAMES[world.game].zone]:
        zone && (visit.isInZone ? zone.id : `none; the nearest is ${zone.id}`),
      Neighbours: make("span", { className: "ids" }, neighbours.join(", ") || "none"),
      "Game’s memory": located && sized(located.bytes),
      Drawn: `${grouped(units.size)} of ${counted(world.units.length, "unit")}`,
      "Page’s memory": sized(loader.store.bytes + client.usage.memory),
      "Read so far": sized(client.usage.bytesRead),
    }),
    legend(
      Object.entries(ROLES)
        .flatMap(([role, entry]) => (roles.has(role) ? entry : []))
        .reverse(),
    ),
  ];
}

function streamingPiece(visit: Visit): Piece {
  const labels = { streamed: "As the game does", all: "Everything" };
  const control = choice("Units to load", labels, (value) =>
    visit.show({ isStreaming: value === "streamed" }),
  );
  const figures = make("div");
  return {
    element: section("Streaming", control.element, figures),
    refresh() {
      control.set(visit.display.isStreaming ? "streamed" : "all");
      fill(figures, ...zoneFacts(visit));
    },
  };
}

export function mountWorldPanel(visit: Visit, overlays: Overlays): void {
  const { world } = visit;
  const present = LAYER_ORDER.filter((layer) => world.layers.includes(layer));
  const layers = present.map((layer) => layerPiece(visit, overlays, layer));
  if (world.hasSplits) layers.push(splitsPiece(visit, overlays));
  const streaming = world.streams ? [streamingPiece(visit)] : [];
  const figures = Object.entries(world.summary).map(([name, value]) => [
    spoken(name),
    grouped(value),
  ]);
  const platform = PLATFORMS[world.platform] ?? world.platform.toUpperCase();
  fill(
    byId("world"),
    layers.length > 0 && section("Layers", ...layers.map(({ element }) => element)),
    ...streaming.map(({ element }) => element),
    section(
      world.title,
      facts({ Platform: platform, ...Object.fromEntries(figures) }),
      world.remark && hint(world.remark),
    ),
  );
  const refresh = () => {
    for (const piece of [...layers, ...streaming]) piece.refresh();
  };
  for (const signal of [visit.changed, overlays.changed]) signal.on(refresh);
  // While chunks flood in, the figures keep the pace of the picture.
  let isStale = false;
  visit.loader.changed.on(() => {
    isStale = true;
  });
  visit.stage.drawn.on(() => {
    if (isStale) refresh();
    isStale = false;
  }, visit.ended);
}
