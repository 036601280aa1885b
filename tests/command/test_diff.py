"""diff, on edits that are made to the bytes or to the unpacked JSON."""

import random
import shlex
import struct

import sims3
from bundles import Bundle, PC, Resource, edit_bundle
from made_models import Draft
from models import read_model
from support import Case, corpus, edit_json, main, read_json

TEXTURE, MATERIAL, PROPS = 0, 1, 0x10011
UNIT = "TRK_UNIT1_GR.BNDL"


class Diff(Case):
    def changes(self, before="a", after="b", *options):
        result = self.worldkit("diff", before, after, *options, "--json", status=(0, 1))
        changes = read_json(self.write("answer.json", result.stdout.encode()))["changes"]
        self.assertEqual(result.returncode, 1 if changes else 0)
        return changes

    def assert_changes(self, *messages, options=()):
        changes = self.changes("a", "b", *options)
        self.assertEqual([change["message"] for change in changes], list(messages))
        return changes

    def assert_one(self, kind, text):
        changes = self.changes()
        self.assertEqual([change["kind"] for change in changes], [kind], changes)
        self.assertIn(text, changes[0]["message"])

    def lift(self, world, unit):
        """Checks that import and diff tell the same of a unit whose collision goes up by 3 m."""
        self.worldkit("export", world, "--unit", unit, "--layer", "collision", "-o", "unit.glb")
        count = read_model(self.dir / "unit.glb").figures()["triangles"]
        draft = Draft(self.dir / "unit.glb")
        for node in draft.document["nodes"]:
            if "mesh" in node:
                node["translation"] = [0, 3, 0]
        result = self.worldkit("import", self.write("up.glb", draft.glb()), "--into", world,
                               "-o", f"up{unit}")
        self.assertEqual(result.stderr, "")
        self.assertIn(f"0 kept, {count} moved, 0 resurfaced, 0 added, 0 removed", result.stdout)
        changes = self.changes(world, world, "--overlay", f"up{unit}")
        for change in changes:
            self.assertRegex(change["message"], r"polygons moved by \(0, 3(\.01)?, 0\)$")
        self.assertEqual([c["count"] for c in changes if c["unit"] == unit], [count])
        return {change["unit"] for change in changes}


class Paradise(Diff):
    def setUp(self):
        super().setUp()
        self.worldkit("sample", "s", "--game", "paradise", "--size", "0.01")
        for name in "ab":
            self.copy(self.dir / "s/paradise", name)

    def edit(self, file, kind, change):
        """Changes every resource of a kind in one of b's files, and returns what `change` does."""
        folder, results = self.dir / f"{file}.{len(list(self.dir.iterdir()))}", []
        self.worldkit("unpack", f"b/{file}", "-o", folder)
        for path in sorted(folder.glob(f"{kind}/*.json")):
            edit_json(path, lambda document: results.append(change(document)))
        self.worldkit("pack", folder, "-o", folder / "packed")
        self.copy(folder / "packed", f"b/{file}")
        return results

    def test_companions_of_one_side_make_no_difference(self):
        self.worldkit("export", "a", "--unit", 1, "--layer", "render", "-o", "unit.glb")
        draft = Draft(self.dir / "unit.glb")
        draft.node("unit1_render_0").setdefault("translation", [0, 0, 0])[1] += 2
        self.worldkit("import", self.write("up.glb", draft.glb()), "--into", f"a/{UNIT}",
                      "-o", "one.BNDL")
        for sides in (f"a/{UNIT}", "one.BNDL"), ("one.BNDL", f"a/{UNIT}"):
            self.assertEqual({c["kind"] for c in self.changes(*sides)}, {"instances_moved"})

    def test_compression_order_and_letter_case_make_no_difference(self):
        def store_plainly(bundle):
            bundle.flags &= ~1
            bundle.resources.reverse()
        for path in list((self.dir / "b").iterdir()):
            edit_bundle(path, store_plainly)
            path.rename(path.with_name(path.name.lower()))
        self.write("b/music.snd", b"not the world's")
        self.assert_changes()
        self.assertEqual(self.worldkit("diff", "a", "b").stdout, "No change.\n")

    def test_the_order_of_vertices_and_triangles_makes_no_difference(self):
        rng = random.Random(1)

        def shuffled(vertices):
            order = rng.sample(range(len(vertices)), len(vertices))
            return [vertices[i] for i in order], {old: new for new, old in enumerate(order)}

        def shuffle_meshes(renderable):
            for mesh in renderable["meshes"]:
                mesh["vertices"], number = shuffled(mesh["vertices"])
                triangles = list(zip(*[iter(mesh["indices"])] * 3))
                rng.shuffle(triangles)
                mesh["indices"] = [number[i] for a, b, c in triangles for i in (b, c, a)]
            renderable["meshes"].reverse()

        def shuffle_soups(soups):
            for soup in soups["soups"]:
                soup["vertices"], number = shuffled(soup["vertices"])
                for polygon in soup["polygons"]:
                    polygon["corners"] = [number.get(i, i) for i in polygon["corners"]]
            soups["soups"].reverse()
        self.edit(UNIT, "Renderable", shuffle_meshes)
        self.edit(UNIT, "InstanceList", lambda instances: instances["instances"].reverse())
        self.edit("WORLDCOL.BIN", "PolygonSoupList", shuffle_soups)
        self.assertNotEqual((self.dir / "a" / UNIT).read_bytes(),
                            (self.dir / "b" / UNIT).read_bytes())
        self.assert_changes()

    def test_zones_and_links(self):
        def change(zone_list):
            first, second, third = zone_list["zones"][:3]
            lost = first["unsafe"].pop(0)["zone"]
            demoted = next(link for link in second["unsafe"] if link["immediate"])
            demoted["immediate"] = False
            second["points"].append(second["points"].pop(0))  # still the same outline
            third["points"][0][0] += 5
            third["flags"] = 4
            zone_list["zones"].append({"id": 99, "points": [[5e3, 0], [5e3, 10], [5010, 10]]})
            return first["id"], lost, second["id"], demoted["zone"], third["id"]
        [(first, lost, second, demoted, third)] = self.edit("PVS.BNDL", "ZoneList", change)
        changes = self.changes()
        self.assertEqual([(c["kind"], c["unit"]) for c in changes],
                         [("link_removed", first), ("link_changed", second), ("zone_moved", third),
                          ("zone_added", 99), ("resource_changed", third)])
        self.assertIn(f"zone {first} lost neighbour {lost} ", changes[0]["message"])
        self.assertIn(f"{demoted} from (render, immediate) to (render)", changes[1]["message"])
        self.assertAlmostEqual(changes[3]["x"], 5003.333, 2)
        self.assertEqual(self.changes("b", "a")[0]["kind"], "link_added")

    def test_collision(self):
        def change(soups):
            lifted, other = soups["soups"][:2]
            lifted["origin"][1] += round(3 / lifted["step"])
            other["polygons"][-1]["tag"] = "a3f0ffff"
            other["polygons"][-2]["corners"][:2] = other["polygons"][-2]["corners"][1::-1]
            return sum(1 + (p["corners"][3] != 255) for p in lifted["polygons"])
        counts = self.edit("WORLDCOL.BIN", "PolygonSoupList", change)
        changes = self.changes()
        moved = [change for change in changes if change["kind"] == "collision_moved"]
        self.assertEqual(sorted(change["count"] for change in moved), sorted(counts))
        self.assertEqual(moved[1]["message"],
                         f"unit 1: {moved[1]['count']} collision polygons moved by (0, 3, 0)")
        self.assertEqual([(c["kind"], c["count"]) for c in changes if c["unit"] == 1][1:],
                         [("collision_flipped", 1), ("collision_resurfaced", 1)])

    def test_an_imported_lift_is_a_move(self):
        self.assertEqual(self.lift("a", 1), {1})

    def test_one_step_is_a_move_unless_it_is_tolerated(self):
        def nudge(soups):
            soups["soups"][0]["origin"][1] += 1
        self.edit("WORLDCOL.BIN", "PolygonSoupList", nudge)
        self.assertEqual({change["kind"] for change in self.changes()}, {"collision_moved"})
        self.assert_changes(options=("--tolerance", "0.02"))

    def test_instances(self):
        def change(instances):
            instances["instances"][1]["matrix"][12] += 10
            instances["backdrops"].append(instances["instances"][2])
        self.edit(UNIT, "InstanceList", change)
        changes = self.changes()
        self.assertEqual([(c["kind"], c["layer"], c["count"]) for c in changes],
                         [("instances_moved", "render", 1), ("instances_moved", "lod", 1),
                          ("instances_added", "backdrop", 1)])
        self.assertEqual(changes[0]["message"], "unit 1: 1 render instance moved by (10, 0, 0)")

    def test_a_change_to_a_shared_model_shows_in_every_unit(self):
        def stretch(renderable):
            for vertex in renderable["meshes"][0]["vertices"]:
                vertex[0][0] *= 2
        self.edit("GLOBALPROPS.BIN", "Renderable", stretch)
        changes = self.changes()
        self.assertEqual({(c["kind"], c["layer"]) for c in changes}, {("triangles_moved", "props")})
        self.assertGreater(len({change["unit"] for change in changes}), 1)

    def test_a_mesh_that_draws_nothing(self):
        self.edit(UNIT, "Renderable", lambda renderable: renderable["meshes"][0]["indices"].clear())
        self.assertIn("triangles_removed", {change["kind"] for change in self.changes()})

    def test_uvs(self):
        def slide(renderable):
            mesh = renderable["meshes"][0]
            uv = [element["usage"] for element in mesh["elements"]].index("uv0")
            for vertex in mesh["vertices"]:
                vertex[uv][0] += 0.25
        self.edit(UNIT, "Renderable", slide)
        self.assertEqual({change["kind"] for change in self.changes()}, {"triangles_reshaded"})

    def test_a_texture(self):
        edit_bundle(self.dir / "b/WORLDTEX.BIN",
                    lambda bundle: bundle.of_type(TEXTURE)[0].patch(0, b"\x1f\xf8" * 8, block=1))
        self.assert_one("texture_repainted", "WORLDTEX.BIN: Texture ")

    def test_what_no_layer_carries(self):
        def realign(bundle):
            bundle.of_type(MATERIAL)[0].log_alignments = (0, 0, 0)

        def patch_mip_level(bundle):
            texture = bundle.of_type(TEXTURE)[0]
            texture.patch(len(texture.blocks[1]) * 9 // 10, b"\x12\x34\x56", block=1)

        def add_unknown(bundle):
            bundle.resources.append(Resource(1 << 33, 0x777, [b"new", b"", b""]))
        for kind, text, change in [
            ("resource_changed", "alignment", realign),
            ("resource_changed", "mip levels", patch_mip_level),
            ("resource_changed", "PropInstanceData",
             lambda bundle: bundle.of_type(PROPS)[0].patch(len(bundle.of_type(PROPS)[0].blocks[0]),
                                                           bytes(16))),
            ("resource_added", "200000000", add_unknown),
        ]:
            with self.subTest(text):
                self.copy(self.dir / "a" / UNIT, f"b/{UNIT}")
                edit_bundle(self.dir / "b" / UNIT, change)
                self.assert_one(kind, text)

    def test_a_field_is_reported_beside_a_move(self):
        def change(instances):
            instances["instances"][1]["matrix"][12] += 10
            instances["instances"][2]["visible_distance_squared"] = 9
        self.edit(UNIT, "InstanceList", change)
        self.assertIn("visible distance", self.changes()[-1]["message"])

    def test_absent_and_damaged_files(self):
        (self.dir / "b" / UNIT).unlink()
        changes = self.changes()
        self.assertEqual(changes[-1]["message"], f"{UNIT}: removed")
        self.assertEqual({change["unit"] for change in changes}, {1})
        self.write(f"b/{UNIT}", (self.dir / "a" / UNIT).read_bytes()[:300])
        self.assert_one("unreadable", UNIT)
        self.assertEqual(self.changes("b", "b"), [])

    def test_overlays_apply_to_the_later_side(self):
        self.edit("PVS.BNDL", "ZoneList", lambda zones: zones["zones"][0]["unsafe"].pop())
        self.copy(self.dir / "b/PVS.BNDL", "mod/PVS.BNDL")
        self.assertEqual([change["kind"] for change in self.changes("a", "a", "--overlay", "mod")],
                         ["link_removed"])


class Mods(Diff):
    def test_a_mod_that_is_taken_for_a_world_gets_a_hint(self):
        for game, file in ("paradise", "WORLDCOL.BIN"), ("burnout3", "STREAMED.DAT"):
            self.worldkit("sample", game, "--game", game, "--size", "0.01")
            world, mod = f"{game}/{game}", f"{game}/mod"
            self.copy(self.dir / world / file, f"{mod}/{file}")
            for after in mod, f"{mod}/{file}":
                result = self.worldkit("diff", world, after, status=1)
                self.assertNotIn("platforms differ", result.stdout)
                hint = result.stderr.split("with: ")[-1]
                self.assertEqual(self.worldkit(*shlex.split(hint)[1:]).stdout, "No change.\n")
        (self.copy(self.dir / "paradise/paradise", "most") / UNIT).unlink()
        self.assertNotIn("--overlay",
                         self.worldkit("diff", "paradise/paradise", "most", status=1).stderr)


class Bundles(Diff):
    def test_lone_bundles_of_unknown_resources(self):
        for name, content in ("a", b"old"), ("b", b"new"):
            self.write(name, Bundle(PC, [Resource(5, 0x777, [content, b"", b""])]).to_bytes())
        self.assert_changes("b: resource 00000005: its content changed")

    def test_other_games_are_refused(self):
        self.write("a", Bundle(PC, [Resource(5, 0x777, [b"x", b"", b""])]).to_bytes())
        self.write("b", sims3.package([]))
        self.assertIn("The Sims 3", self.refusal("diff", "a", "b"))
        self.assertIn("negative", self.refusal("diff", "a", "a", "--tolerance=-1"))


class Burnout3(Diff):
    def setUp(self):
        super().setUp()
        self.worldkit("sample", "s", "--game", "burnout3")
        (self.dir / "s/burnout3").rename(self.dir / "a")
        self.worldkit("unpack", "a", "-o", "u")

    def edit(self, name, change):
        edit_json(self.dir / "u" / name, change)

    def test_companions_of_one_side_make_no_difference(self):
        for path in (self.dir / "a").iterdir():
            lone = self.copy(path, f"{path.stem}/{path.name}")
            self.assertEqual(self.changes(path, lone) + self.changes(lone, path), [])

    def test_a_rebuilt_track_is_the_same(self):
        self.edit("units/003_collision.json", lambda tree: tree["polygons"].reverse())
        self.edit("units/003_high.json", lambda block: block["meshes"][0]["triangles"].reverse())
        self.worldkit("pack", "u", "-o", "b", "--recompress")
        self.assert_changes()

    def test_edits(self):
        def lift(tree):
            for polygon in tree["polygons"][:5]:
                polygon["corners"] = [[x, y + 2, z] for x, y, z in polygon["corners"]]
            return sum(len(polygon["corners"]) - 2 for polygon in tree["polygons"][:5])
        count = lift(read_json(self.dir / "u/units/003_collision.json"))
        self.edit("units/003_collision.json", lift)
        self.edit("units/001_lod.json", lambda block: block["instances"].pop())
        self.edit("units/002_high.json", lambda block: block["meshes"][0]["triangles"].pop())
        self.edit("units/004_high.json", lambda block: block["render_table"].update(water_level=1))
        self.edit("units/005_collision.json", lambda tree: tree["lights"][0].reverse())
        self.worldkit("pack", "u", "-o", "b")
        self.assert_changes(
            "unit 1: 1 prop removed", "unit 2: 1 render triangle removed",
            f"unit 3: {count} collision polygons moved by (0, 2, 0)",
            "STREAMED.DAT: unit 4, high block: its groups or its water level changed",
            "STREAMED.DAT: unit 5, LOD block: the light on its collision changed")

    def test_an_imported_lift_is_a_move_in_the_neighbours_too(self):
        for unit in 1, 2, 8:
            self.assertEqual(self.lift("a", unit), {unit - 1, unit, unit + 1})

    def test_a_move_is_told_from_an_addition_beside_it(self):
        def change(tree):
            for polygon in tree["polygons"]:
                polygon["corners"] = [[x, y + 2, z] for x, y, z in polygon["corners"]]
            first = tree["polygons"][0]
            tree["polygons"].append({**first, "lights": first["lights"][:3], "corners": [
                [x, y - 30, z] for x, y, z in first["corners"][:3]]})
        polygons = read_json(self.dir / "u/units/003_collision.json")["polygons"]
        moved = f"unit 3: {sum(len(p['corners']) - 2 for p in polygons)} collision polygons moved"
        self.edit("units/003_collision.json", change)
        self.worldkit("pack", "u", "-o", "b")
        self.assert_changes(f"{moved} by (0, 2, 0)", "unit 3: 1 collision polygon added")
        self.assertEqual([change["message"] for change in self.changes("b", "a")],
                         [f"{moved} by (0, -2, 0)", "unit 3: 1 collision polygon removed"])

    def test_static_dat(self):
        def change(statics):
            statics["materials"][0]["textures"] = [3]
            statics["prop_types"][0]["draw_distance"] += 1
        self.edit("static.json", change)
        self.worldkit("pack", "u", "-o", "b")
        self.assert_changes("unit 0: material grass_mat0 changed: texture",
                            "STATIC.DAT: prop type 0: its distances, class or flags changed")


class Sims3(Diff):
    def town(self, name, cut=False, height=0, extra=(), moved=60):
        """Two lots, each with a way to the road between them."""
        usages = {(15, 15): sims3.CENTRE, (20, 15): sims3.BORDER, (40, 15): sims3.ROAD,
                  (moved, 15): sims3.ROAD, (80, 15): sims3.BORDER, (85, 15): sims3.CENTRE}
        places = list(usages)
        links = [link for link in zip(places, places[1:], (1, 7, 3, 7, 1))
                 if not (cut and link[1] == (80, 15))]
        self.write(name, sims3.package([
            sims3.resource(sims3.ROUTING, sims3.routing(usages, links)),
            sims3.resource(sims3.HEIGHTMAP,
                           sims3.heightmap(16, lambda x, z: height * (x == 3 and z < 5))),
            sims3.resource(sims3.LOT, sims3.lot("Park", 10, 10), 1),
            sims3.resource(sims3.LOT, sims3.lot("Graveyard", 80, 10), 2), *extra]))

    def test_a_lot_is_cut_off(self):
        self.town("a")
        self.town("b", cut=True)
        changes = self.assert_changes("lot Graveyard is now cut off",
                                      "the routing had 1 connected part, and now has 2",
                                      "2 ground paths removed")
        self.assertEqual([(c.get("x"), c.get("z")) for c in changes],
                         [(85, 15), (None, None), (70, 15)])
        self.assertEqual(self.changes("b", "a")[0]["message"], "lot Graveyard is no longer cut off")

    def test_vertices_terrain_and_other_resources(self):
        self.town("a", extra=[sims3.resource(7, b"old")])
        self.town("b", moved=66, height=2, extra=[
            sims3.resource(7, b"new"), sims3.resource(sims3.LOT, sims3.lot("Pool", 200, 200), 3)])
        self.assert_changes("lot Pool was added", "lot Pool is now cut off", "1 road vertex moved",
                            "the terrain was raised at 5 points, by up to 2 m",
                            "b: resource 00000007:00000000:0000000000000001: its content changed")

    def test_packages_without_routing(self):
        one, two = sims3.resource(7, b"one"), sims3.resource(8, b"two")
        self.write("a", sims3.package([one, two]))
        self.write("b", sims3.sims3pack([("x.package", sims3.package([two, one]))]))
        self.assert_changes()
        self.write("b", sims3.package([one]))
        self.assert_one("resource_removed", "00000008")

    def test_a_flag_that_the_graph_lacks(self):
        for name, usage in ("a", sims3.ROAD), ("b", sims3.ROAD | 0x80):
            self.write(name, sims3.routing({(1, 1): usage, (9, 1): sims3.ROAD},
                                           [((1, 1), (9, 1), 3)]))
        self.assert_one("resource_changed", "flags")


class Corpus(Diff):
    def test_the_same_world_on_other_platforms(self):
        for before, after in [("paradise/ps3", "paradise/pc"), ("paradise/x360", "paradise/ps3"),
                              ("paradise/pc", "paradise/remastered"),
                              ("burnout3/ps2", "burnout3/xbox")]:
            answer = self.answer("diff", corpus(f"generated/{before}"),
                                 corpus(f"generated/{after}"))
            self.assertEqual(answer, {"across_platforms": True, "changes": []})

    def test_a_real_change_shows_across_platforms(self):
        self.copy(corpus("generated/paradise/pc"), "b")

        def paint(bundle):
            texture = bundle.of_type(TEXTURE)[0]
            texture.patch(0, struct.pack("<2HI", 0xF81F, 0, 0) * 16, block=1)
        edit_bundle(self.dir / "b/WORLDTEX.BIN", paint)
        self.assertEqual([c["kind"] for c in self.changes(corpus("generated/paradise/ps3"))],
                         ["texture_repainted"])

    def test_a_lift_adds_no_copies_to_a_track_that_was_built_by_other_rules(self):
        for unit in range(10):
            self.lift(corpus("generated/burnout3/ps2"), unit)

    def test_every_planted_fault_of_a_track_is_a_change(self):
        folder = corpus("generated/burnout3")
        planted = read_json(folder / "expected.json")["faults"]["planted"]
        self.assertEqual({c["unit"] for c in self.changes(folder / "ps2", folder / "faults")},
                         {fault["unit"] for fault in planted})


if __name__ == "__main__":
    main()
