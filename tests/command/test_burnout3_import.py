"""Models into Burnout 3 tracks that were written without worldkit."""

import random
import struct
from collections import Counter

from burnout3 import Track, changed_blocks, ps2_level, ps2_textures
from model_writer import write_glb
from models import Image, Part, assert_figures
from support import main, read_json
from test_burnout3_corpus import Corpus, expected, track

PLATFORMS = ("ps2", "xbox")
COLLISION = ("--layer", "collision")
BOTH = ("--layer", "render", *COLLISION)
UNIT = 6


def lifted(parts, metres, wanted=lambda part: True):
    return [part._replace(positions=[(x, y + metres, z) for x, y, z in part.positions])
            if wanted(part) else part for part in parts]


def rounded(part):
    return part._replace(positions=[struct.unpack("3f", struct.pack("3f", *p))
                                    for p in part.positions])


def is_road(part):
    return part.material == "surface_1" or part.material.startswith("gen_road")


def grid(centre, side, count=1, material=None, repeats=None):
    """A level square of count by count quads."""
    steps = [(i % (count + 1) / count, i // (count + 1) / count) for i in range((count + 1) ** 2)]
    corners = [i + i // count for i in range(count * count)]
    return Part("Plane", material,
                [(centre[0] + side * (u - .5), centre[1], centre[2] + side * (v - .5))
                 for u, v in steps],
                [triangle for i in corners for triangle in
                 ((i, i + count + 1, i + 1), (i + 1, i + count + 1, i + count + 2))],
                repeats and [(u * repeats, v * repeats) for u, v in steps], None, None)


def above(unit, metres):
    x, y, z = expected("ps2")["per_unit"][unit]["point_inside"]
    return x, y + metres, z


def triangles(parts):
    """With their materials, from whichever corner they start."""
    corners = ((part.material, [part.positions[i] for i in element])
               for part in parts for element in part.elements)
    return Counter((material, min(tuple(c[i:] + c[:i]) for i in range(len(c))))
                   for material, c in corners)


class Editing(Corpus):
    def bring(self, parts, world, *options, unit=UNIT, images=None):
        """Imports, and returns a copy of the world with the mod installed, and what was said."""
        name = f"mod{len(list(self.dir.glob('mod*_installed')))}"
        model = write_glb(self.dir / "edited.glb", parts, images)
        result = self.worldkit("import", model, "--into", world, "--unit", unit, "-o", name,
                               *options)
        self.copy(world, f"{name}_installed")
        installed = self.copy(self.dir / name, f"{name}_installed")
        self.assertEqual(self.findings(installed), [])
        return installed, result.stdout + result.stderr

    def hit_below(self, world, point):
        return self.answer("raycast", world, "--origin", ",".join(map(str, point)), "--direction",
                           "0,-1,0", "--as-game")["hit"]

    def polygons(self, world):
        """For each unit: its polygons, with the lights of their corners."""
        self.worldkit("unpack", world, "-o", f"{world.name}.json")
        units = map(read_json, sorted(self.dir.glob(f"{world.name}.json/units/*_collision.json")))
        return [{(p["surface"], tuple(map(tuple, p["corners"])),
                  str([unit["lights"][i] for i in p["lights"]])) for p in unit["polygons"]}
                for unit in units]


class Unchanged(Editing):
    def test_exports_come_back_as_nothing(self):
        for name in (*PLATFORMS, "ps2_float_soups"):
            for model, *options in (("a.glb",), ("b.glb", "--unit", UNIT, "--recentre", *BOTH),
                                    ("c.gltf", *BOTH), ("d.obj", "--unit", UNIT, *BOTH)):
                self.worldkit("export", track(name), "-o", model, *options)
                mod = self.answer("import", model, "--into", track(name), "--unit", UNIT, "-o", "m")
                self.assertEqual(mod["changed"], [], (name, model, mod["remarks"]))

    def test_so_do_shuffled_triangles_without_the_other_units(self):
        for name in PLATFORMS:
            parts = [part._replace(elements=random.Random(1).sample(part.elements,
                                                                    len(part.elements)))
                     for part in self.model(track(name), *BOTH).parts
                     if part.node.startswith(f"unit{UNIT}_")]
            self.assertIn("Nothing has changed", self.bring(parts, track(name))[1])


class Collision(Editing):
    def test_a_lifted_road_is_found_there_and_all_else_stays(self):
        for name in (*PLATFORMS, "ps2_float_soups"):
            parts = self.model(track(name), "--unit", UNIT, *BOTH).parts
            world, _ = self.bring(lifted(parts, 2, is_road), track(name))
            road = next(part for part in parts if part.material == "surface_1")
            for triangle in road.elements[::16]:
                x, y, z = (sum(axis) / 3 for axis in zip(*(road.positions[i] for i in triangle)))
                hit = self.hit_below(world, (x, y + 3, z))
                self.assertEqual(hit["surface"], 1)
                self.assertAlmostEqual(hit["position"][1], y + 2, delta=0.01)
                hit = self.hit_below(world, (x, y + 1, z))
                self.assertTrue(hit is None or hit["distance"] > 1.1, "a copy was left behind")

            for old, new in zip(self.polygons(track(name)), self.polygons(world)):
                self.assertEqual(*({p for p in side if p[0] != 1} for side in (old, new)))
            meshes = self.model(world, "--unit", UNIT, "--layer", "render")
            self.assertEqual(triangles(meshes.parts),
                             triangles(rounded(part) for part in lifted(parts, 2, is_road)
                                       if part.node.endswith("render")))
            self.assertEqual({unit for unit, level in changed_blocks(track(name), world)
                              if level == "high"}, {UNIT})
            assert_figures(self, self.model(world, "--layer", "lod").figures(),
                           expected(name)["lod"])

    def test_a_whole_export_lifts_the_road_unit_by_unit(self):
        parts = self.model(track("ps2"), "--layer", "collision").parts
        world, raised = track("ps2"), lifted(parts, 2, is_road)
        for unit in reversed(range(expected("ps2")["units"])):
            world, _ = self.bring(raised, world, unit=unit)
        before, after = (self.model(path, "--layer", "collision") for path in (track("ps2"), world))
        self.assertEqual(after.figures()["triangles"], before.figures()["triangles"])
        for side in ("min", "max"):
            self.assertAlmostEqual(after.figures(is_road)[side][1],
                                   before.figures(is_road)[side][1] + 2, delta=0.01)

    def test_one_object_of_a_whole_export_leaves_the_shared_polygons(self):
        parts = self.model(track("ps2"), "--layer", "collision").parts
        own = [part for part in parts if part.node.startswith(f"unit{UNIT}_")]
        world, _ = self.bring(lifted(own, 2), track("ps2"))
        self.assertEqual(self.model(world, "--layer", "collision").figures()["triangles"],
                         expected("ps2")["collision"]["unique"]["triangles"])

    def test_a_bare_model_becomes_the_collision_and_spares_the_neighbours(self):
        for name in PLATFORMS:
            world, said = self.bring([grid(above(UNIT, 50), 8)], track(name), *COLLISION)
            self.assertIn("default", said)
            hit = self.hit_below(world, above(UNIT, 60))
            self.assertAlmostEqual(hit["distance"], 10, delta=0.01)
            self.assertEqual((hit["surface"], hit["unit"]), (1, UNIT))
            self.assertIsNone(self.hit_below(world, above(UNIT, 40)))
            self.assertEqual({level for _, level in changed_blocks(track(name), world)}, {"lod"})
            for number, (old, new) in enumerate(zip(*map(self.polygons, (track(name), world)))):
                for _, corners, _ in old - new if number != UNIT else ():
                    self.assertFalse(self.is_within(number, corners))

    @staticmethod
    def is_within(unit, corners):
        """Whether the middle of the corners is in the unit's hull."""
        x, _, z = ((min(axis) + max(axis)) / 2 for axis in zip(*corners))
        hull = expected("ps2")["per_unit"][unit]["hull_corners"]
        return len({(bx - ax) * (z - az) > (bz - az) * (x - ax)
                    for (ax, az), (bx, bz) in zip(hull, hull[1:] + hull[:1])}) == 1

    def test_a_polygon_goes_into_the_units_that_it_comes_near(self):
        x, z = expected("ps2")["per_unit"][UNIT]["hull_corners"][0]
        parts = self.model(track("ps2"), "--unit", UNIT, "--layer", "collision").parts
        world, _ = self.bring([*parts, grid((x, 80, z), 2, material="surface_33")], track("ps2"))
        holders = {number: [len(p[1]) for p in unit if p[0] == 33]
                   for number, unit in enumerate(self.polygons(world))}
        for number, unit in enumerate(expected("ps2")["per_unit"]):
            shares_it = any(abs(x - a) + abs(z - b) < 0.1 for a, b in unit["hull_corners"])
            self.assertEqual(holders[number], [4] if shares_it else [])

    def test_a_polygon_too_long_for_a_soup_is_split(self):
        world, said = self.bring([grid(above(UNIT, 90), 2400)], track("xbox"), *COLLISION)
        self.assertIn("no car meets", said)
        figures = self.model(world, "--layer", "collision").figures(
            lambda part: part.material == "surface_1")
        self.assertGreater(figures["area"], 2400 ** 2)
        for unit in range(expected("xbox")["units"]):
            self.assertAlmostEqual(self.hit_below(world, above(unit, 200))["position"][1],
                                   above(UNIT, 90)[1], delta=0.01)

    def test_only_another_mod_in_the_way_is_warned_of(self):
        for height, is_warned in ((50, False), (50, False), (60, True)):
            model = write_glb(self.dir / "plane.glb", [grid(above(UNIT, height), 8)])
            result = self.worldkit("import", model, "--into", track("ps2"), "--unit", UNIT,
                                   "-o", "mod", *COLLISION)
            self.assertEqual("--overlay" in result.stderr, is_warned)

    def test_two_edits_both_stand(self):
        for unit, options in ((2, ()), (3, ("--overlay", "up_to_2"))):
            model = write_glb(self.dir / "plane.glb", [grid(above(unit, 50), 8)])
            self.worldkit("import", model, "--into", track("ps2"), "--unit", unit, "-o",
                          f"up_to_{unit}", *options)
        self.copy(track("ps2"), "both")
        world = self.copy(self.dir / "up_to_3", "both")
        self.assertEqual(self.findings(world), [])
        for unit in (2, 3):
            self.assertAlmostEqual(self.hit_below(world, above(unit, 60))["distance"], 10, 1)
            self.assertEqual(self.model(world, "--unit", unit, "--layer", "render")
                             .figures()["triangles"], 2)


class Meshes(Editing):
    def test_a_bare_model_gets_a_plain_material_in_the_tables_around(self):
        for name in PLATFORMS:
            world, said = self.bring([grid(above(UNIT, 300), 900, 4)], track(name),
                                     "--layer", "render")
            self.assertIn("plain", said)
            figures = self.model(world, "--unit", UNIT, "--layer", "render").figures()
            self.assertEqual(figures["triangles"], 32)
            self.assertAlmostEqual(figures["area"], 900 ** 2, delta=1)
            for layer in ("props", "backdrop", "lod", "collision"):
                self.assert_layers(world, expected(name), [layer])
            self.assertEqual({unit for unit, level in changed_blocks(track(name), world)
                              if level == "high"}, {(UNIT + d) % 10 for d in range(-4, 5)})
            prism = struct.unpack_from("<16f", Track(world).blocks()[UNIT, "lod"], 0x10)
            self.assertGreaterEqual(prism[1] + prism[3], above(UNIT, 300)[1])

    def test_shuffled_triangles_fit_as_strips(self):
        part = grid(above(UNIT, 9), 40, 45)
        random.Random(2).shuffle(part.elements)  # one by one, they would take 240 KB
        world, _ = self.bring([part], track("ps2"), "--layer", "render")
        meshes = self.model(world, "--unit", UNIT, "--layer", "render").parts
        self.assertEqual(triangles(p._replace(material=None) for p in meshes
                                   if len(p.elements[0]) == 3), triangles([rounded(part)]))

    def test_a_new_material_brings_its_image_once(self):
        image = Image(64, 64, 256 * (8 * b"\xFF\0\0\xFF" + 8 * b"\0\0\0\xFF"))
        for name in PLATFORMS:
            parts = [*self.model(track(name), "--unit", UNIT).parts,
                     grid(above(UNIT, 9), 8, material="Banner", repeats=40)]
            world, _ = self.bring(parts, track(name), images={"Banner": image})
            model = self.model(world, "--unit", UNIT, "--layer", "render")
            self.assertEqual(model.image("Banner_image_mat20").rgba, image.rgba)
            self.assertAlmostEqual(model.figures(lambda p: "Banner" in p.material)["area"], 64, 1)
            self.assertIn("Nothing has changed",
                          self.bring(parts, world, images={"Banner": image})[1])

    def test_a_props_material_is_copied_for_a_ps2_unit(self):
        parts = self.model(track("ps2"), "--unit", UNIT).parts
        material = self.model(track("ps2"), "--layer", "props").parts[0].material
        _, said = self.bring([*parts, grid(above(UNIT, 9), 8, 1, material, 1)], track("ps2"))
        self.assertIn("New material", said)

    def test_a_texture_is_repainted_with_its_palette_and_levels(self):
        colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]

        def colour(x, y):
            return colours[(x // 4 + y // 4 * 3 + x // 32) % 4]

        for name, label, number in (("ps2", "gen_road", 11), ("ps2", "gen_grass", 1),
                                    ("xbox", "gen_road", 11)):
            model = self.model(track(name), "--unit", UNIT)
            material = next(m for m in model.materials if m.startswith(label))
            width, height, _ = model.image(material)
            image = Image(width, height, bytes(c for y in range(height) for x in range(width)
                                               for c in (*colour(x, y), 255)))
            world, said = self.bring(model.parts, track(name), images={material: image})
            self.assertIn("repainted", said)
            self.assertEqual(self.model(world, "--unit", 0).image(material).rgba, image.rgba)
            old, new = Track(track(name)), Track(world)
            self.assertEqual(old.streamed, new.streamed)
            differing = [i for i, (a, b) in enumerate(zip(old.static, new.static)) if a != b]
            self.assertLess(differing[-1] - differing[0], 2 * width * height)
            for level in (0, 1) if name == "ps2" else ():
                self.assertEqual(ps2_level(ps2_textures(new.static)[number], level),
                                 [[colour(x << level, y << level) for x in range(width >> level)]
                                  for y in range(height >> level)])


class Refusals(Editing):
    def refused(self, parts, world, *options, unit=UNIT):
        model = write_glb(self.dir / "edited.glb", parts)
        return self.refusal("import", model, "--into", world, "--unit", unit, *options)

    def test_what_does_not_fit_is_refused_with_the_unit_and_the_excess(self):
        for name in PLATFORMS:
            world = self.copy(track(name), name)
            for layer, count in (("render", 80), ("collision", 70), ("collision", 90)):
                message = self.refused([grid(above(UNIT, 9), 40, count)], world, "--layer", layer,
                                       "--in-place")
                self.assertRegex(message, rf"unit {UNIT}\b.* \d+ bytes too large")
            self.assertEqual(Track(world).streamed, Track(track(name)).streamed)

    def test_so_are_more_materials_than_a_table_holds(self):
        names = [f"paint{i}" for i in range(90)]
        model = write_glb(self.dir / "many.glb",
                          [grid(above(UNIT, 9 + i), 4, 1, name, 1) for i, name in enumerate(names)],
                          {name: Image(1, 1, (i, 0, 0, 255)) for i, name in enumerate(names)})
        self.assertRegex(self.refusal("import", model, "--into", track("xbox"), "--unit", UNIT,
                                      "-o", "mod"), r"\d+ more than its render table")

    def test_a_folder_is_not_given_the_name_of_a_file(self):
        plane, streamed = [grid(above(UNIT, 9), 8, 1, "Banner", 1)], track("ps2") / "STREAMED.DAT"
        model = write_glb(self.dir / "new.glb", plane, {"Banner": Image(1, 1, (9, 0, 0, 255))})
        bring = "import", model, "--unit", UNIT, "--into"
        for world in streamed, track("ps2"):
            self.assertRegex(self.refusal(*bring, world, "-o", "new.dat"),
                             "folder with .*STATIC.DAT.* -o mod")
        self.assertIn("-o mod", self.refusal("convert", streamed, "--to=xbox", "-o", "new.dat"))
        for folder in "v1.2", "meant.dat/":
            self.worldkit(*bring, streamed, "-o", folder)
            self.assertEqual(len(list((self.dir / folder).iterdir())), 2)
        self.worldkit(*bring, streamed, "-o", "new.dat", *COLLISION)
        self.assertTrue((self.dir / "new.dat").is_file())

    def test_what_cannot_be_changed(self):
        plane = [grid(above(UNIT, 9), 8)]
        alone = self.copy(track("ps2") / "STREAMED.DAT", "alone/STREAMED.DAT")
        self.assertIn("no unit 10", self.refused(plane, track("ps2"), "-o", "mod", unit=10))
        self.assertIn("no unit 1", self.refused(plane, track("empty"), "-o", "mod", unit=1))
        self.assertIn("Revenge", self.refused(plane, track("revenge_ps2"), "-o", "mod"))
        self.assertIn("STATIC.DAT", self.refused(plane, alone, "-o", "mod"))
        self.assertIn("64 km", self.refused([grid((70000, 0, 0), 8)], track("ps2"), "-o", "mod"))


if __name__ == "__main__":
    main()
