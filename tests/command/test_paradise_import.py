"""Models into Paradise's folders: what changes, and above all what does not."""

import struct
from collections import Counter

from bundles import edit_bundle, read_bundle, read_zones, resource_id
from made_models import Draft, grid, png
from models import assert_figures, read_model
from support import Case, corpus, edit_json, main, read_json

PLATFORMS = ("ps3", "pc", "remastered")
UNIT_FILE = "TRK_UNIT1_GR.BNDL"
INSTANCE_LIST, RENDERABLE, MATERIAL, TEXTURE = 0x23, 0x0C, 0x01, 0x00


def city(name="ps3"):
    return corpus("generated/paradise") / name


def facts():
    return read_json(city("expected.json"))


def stored(path):
    return {resource.id: resource.stored for resource in read_bundle(path).resources}


def polygons(path, unit):
    """Each as its corners in steps, the step, its tag and its edge cosines."""
    bundle = read_bundle(path)
    data, order = bundle.find(resource_id(f"TRK_COL_{unit}")).blocks[0], bundle.order
    table, _, count = struct.unpack_from(order + "3I", data, 0x20)
    for at in struct.unpack_from(f"{order}{count}I", data, table):
        *origin, step, first, vertices, _, total = struct.unpack_from(order + "3if2IHB", data, at)
        for tag, corners, cosines in struct.iter_unpack(order + "I4s4s", data[first:][:12 * total]):
            points = (struct.unpack_from(order + "3H", data, vertices + 6 * corner)
                      for corner in corners.rstrip(b"\xff"))
            yield tuple(tuple(map(sum, zip(origin, p))) for p in points), step, tag, cosines


class Importing(Case):
    def exported(self, world, *options, unit=1):
        self.worldkit("export", world, "--unit", unit, "-o", "unit.glb", *options)
        return Draft(self.dir / "unit.glb")

    def bring(self, draft, world, *options, unit=1, output="mod"):
        """Imports, checks the result, and gives the answer."""
        answer = self.answer("import", self.write("edited.glb", draft.glb()), "--into", world,
                             "--unit", unit, "-o", output, *options)
        found = self.answer("check", world, "--overlay", output)["findings"]
        self.assertEqual([f["message"] for f in found if f["severity"] != "note"], [])
        return answer

    def seen(self, world, layer, unit=1, mod="mod"):
        self.worldkit("export", world, "--unit", unit, "--layer", layer, "-o", "seen.glb",
                      *(["--overlay", mod] if mod else []))
        return read_model(self.dir / "seen.glb")

    def hit(self, world, x, z, *options):
        return self.answer("raycast", world, "--origin", f"{x},999,{z}", "--direction", "0,-1,0",
                           *options)["hit"]

    def beside(self, cells=1, side=100):
        draft = Draft()
        east = max(x for zone in facts()["per_zone"] for x, _ in zone["points"])
        return draft.place(draft.primitive(*grid(east - 5, 0, side, cells, y=7))), east + 40


class Editing(Importing):
    def test_an_export_brought_back_changes_nothing(self):
        for name, ending, options in zip((*PLATFORMS, "x360"), ("glb", "obj", "gltf", "glb"),
                                         (["--recentre"], ["--recentre"], [], ["--unit=6"])):
            unit = next(u["unit"] for u in facts()["per_unit"] if u["mirrored_instances"])
            self.worldkit("export", city(name), "--unit", unit, "-o", "unit." + ending, *options,
                          "--layer=render,lod,props,backdrop,collision,zones")
            answer = self.answer("import", "unit." + ending, "--into", city(name), "-o", name,
                                 "--unit", unit)
            self.assertEqual((answer["changed"], list((self.dir / name).iterdir())), ([], []))

    def test_a_model_outside_its_zone_is_warned_of(self):
        points = next(zone["points"] for zone in facts()["per_zone"] if zone["id"] == 1)
        x, z = (sum(axis) / len(points) for axis in zip(*points))
        for into in city(), city() / UNIT_FILE:
            for shift in 0, 2000:
                draft = Draft()
                draft.place(draft.primitive(*grid(x + shift, z, 5, 1, y=7)))
                said = self.worldkit("import", self.write("m.glb", draft.glb()), "--into", into,
                                     "--unit", 1, "-o", f"{shift}{into.name}").stderr
                self.assertEqual(said.count("wholly outside the zone of unit 1"), bool(shift), said)

    def test_a_moved_instance_changes_only_its_matrix(self):
        for name in PLATFORMS:
            draft = self.exported(city(name), "--recentre")
            draft.node("unit1_render_5")["translation"][1] += 2
            draft.node("unit1_render_5")["name"] += ".001"
            self.assertEqual(self.bring(draft, city(name), output=name)["changed"], [UNIT_FILE])
            old, new = stored(city(name) / UNIT_FILE), stored(self.dir / name / UNIT_FILE)
            self.assertEqual([id_ for id_ in old | new if old[id_] != new[id_]],
                             [resource_id("TRK_UNIT1_list")])
            before, after = (read_bundle(folder / UNIT_FILE).of_type(INSTANCE_LIST)[0].blocks[0]
                             for folder in (city(name), self.dir / name))
            matrix = 0x10 + 5 * 0x50 + 0x10
            self.assertEqual(before[:matrix] + before[matrix + 0x3C:],
                             after[:matrix] + after[matrix + 0x3C:])
            rows = [struct.unpack_from(">16f" if name == "ps3" else "<16f", data, matrix)
                    for data in (before, after)]
            for i, (a, b) in enumerate(zip(*rows)):
                self.assertAlmostEqual(b - a, 2 if i == 13 else 0, places=4)

    def test_an_edited_shared_model_changes_no_other_unit(self):
        for name in PLATFORMS:
            draft = self.exported(city(name), "--layer=render")
            shared, _ = Counter(n.get("mesh") for n in draft.document["nodes"]).most_common(1)[0]
            draft.lift(draft.document["meshes"][shared]["primitives"][0], 1.5, count=3)
            self.bring(draft, city(name), output=name)
            assert_figures(self, self.seen(city(name), "render", mod=name).figures(),
                           read_model(self.dir / "edited.glb").figures())
            changes = self.answer("diff", city(name), city(name), "--overlay", name, status=1)
            self.assertEqual({change.get("unit") for change in changes["changes"]}, {1})
            old, new = stored(city(name) / UNIT_FILE), stored(self.dir / name / UNIT_FILE)
            self.assertEqual([id_ for id_ in old if old[id_] != new.get(id_, old[id_])],
                             [resource_id("TRK_UNIT1_list")])

    def test_vertex_colours_that_an_editor_drops_are_kept(self):
        def colours(model):
            return {(x, z, colour) for part in model.parts if part.colours
                    for (x, _, z), colour in zip(part.positions, part.colours)}
        draft = self.exported(city(), "--layer=render")
        for primitive in draft.primitives("unit1_render_0"):
            primitive["attributes"].pop("COLOR_0", None)
            draft.lift(primitive, 1, count=2)
        self.assertIn("1 reshaped", self.bring(draft, city())["remarks"][-1])
        self.assertEqual(colours(self.seen(city(), "render")),
                         colours(self.seen(city(), "render", mod=None)))

    def test_objects_are_copied_removed_and_taken_from_other_units(self):
        draft = self.exported(city("remastered"), "--layer=render", "--unit=6")
        draft.node("unit1_render_3").pop("mesh")
        copy = {**draft.node("unit1_render_5"), "name": "unit1_render_5.001", "scale": [2] * 3}
        draft.node("render_layer")["children"].insert(0, draft.add("nodes", copy))
        for node in draft.document["nodes"]:
            node["name"] = node["name"].replace("unit6_render_", "borrowed")
        answer = self.bring(draft, city("remastered"))
        self.assertIn("39 kept, 0 moved, 0 reshaped, 30 added, 1 removed", answer["remarks"][-1])
        self.assertEqual(len(answer["remarks"]), 1)
        model, edited = self.seen(city("remastered"), "render"), read_model(self.dir / "edited.glb")
        assert_figures(self, model.figures(), edited.figures())
        self.assertEqual({part.material for part in model.parts},
                         {part.material for part in edited.parts})
        alone = self.copy(city("remastered"), "alone")
        for path in alone.glob("TRK_UNIT*"):
            path.unlink()
        self.copy(self.dir / "mod" / UNIT_FILE, alone / UNIT_FILE)
        self.assertEqual(self.findings(alone / UNIT_FILE), [])

    def test_a_copy_may_be_numbered_into_the_name_of_another_object(self):
        """Godot calls a copy of unit1_render_1 unit1_render_12."""
        draft = self.exported(city(), "--layer=render")
        copy = {**draft.node("unit1_render_1"), "name": "unit1_render_12", "scale": [2] * 3}
        draft.node("render_layer")["children"].insert(0, draft.add("nodes", copy))
        self.bring(draft, city())
        assert_figures(self, self.seen(city(), "render").figures(),
                       read_model(self.dir / "edited.glb").figures())

    def test_lifted_collision_keeps_its_tags_and_the_rest_its_bytes(self):
        for name in PLATFORMS:
            draft = self.exported(city(name), "--layer=collision")
            road = draft.primitives("unit1_collision_mesh")[0]
            surface = int(draft.document["materials"][road["material"]]["name"].split("_")[1])
            draft.lift(road, 2)
            self.assertEqual(self.bring(draft, city(name), output=name)["changed"],
                             ["WORLDCOL.BIN"])
            old, new = (list(polygons(folder / "WORLDCOL.BIN", 1))
                        for folder in (city(name), self.dir / name))
            self.assertEqual([p for p in new if p[2] >> 20 & 63 != surface],
                             [p for p in old if p[2] >> 20 & 63 != surface])
            tags = [Counter(tag for points, _, tag, _ in side for _ in points[2:])
                    for side in (old, new)]
            self.assertEqual(*tags)
            old, new = (stored(folder / "WORLDCOL.BIN") for folder in (city(name), self.dir / name))
            self.assertEqual([id_ for id_ in old | new if old[id_] != new[id_]],
                             [resource_id("TRK_COL_1")])

            part = read_model(self.dir / "edited.glb").parts[0]
            x, y, z = (sum(part.positions[i][axis] for i in part.elements[0]) / 3
                       for axis in range(3))
            hit = self.answer("raycast", city(name), "--overlay", name, "--origin",
                              f"{x},{y + .5},{z}", "--direction", "0,-1,0")["hit"]
            self.assertEqual(hit["surface"], surface)
            self.assertAlmostEqual(hit["position"][1], y, delta=0.008)

    def test_a_new_surface_changes_only_those_bits(self):
        draft = self.exported(city(), "--layer=collision")
        material = draft.document["materials"][0]
        surface, material["name"] = int(material["name"].split("_")[1]), "surface_63.002"
        self.bring(draft, city())
        self.assertEqual(list(polygons(self.dir / "mod/WORLDCOL.BIN", 1)),
                         [(points, step, tag | 63 << 20 if tag >> 20 & 63 == surface else tag, rest)
                          for points, step, tag, rest in polygons(city() / "WORLDCOL.BIN", 1)])

    def test_two_edits_both_stand(self):
        world = self.copy(city(), "game/data").parent
        for unit, options in (1, []), (6, ["--overlay", "first"]):
            draft = self.exported(world, "--layer=render,collision", unit=unit)
            for layer in "render", "collision":
                draft.node(layer + "_layer")["translation"] = [0, 30, 0]
            self.bring(draft, world, *options, unit=unit, output="second" if options else "first")
            self.worldkit("import", "edited.glb", "--into", world, "--in-place")
        for mod in "second", None:
            for unit in facts()["per_unit"][:3]:
                for layer in "render", "collision":
                    found = self.seen(city() if mod else world, layer, unit["unit"], mod).figures()
                    self.assertAlmostEqual(found["max"][1] - unit[layer]["max"][1],
                                           30 if unit["unit"] in (1, 6) else 0, delta=0.01)
        self.assertEqual((world / "data/WORLDCOL.BIN.bak").read_bytes(),
                         (city() / "WORLDCOL.BIN").read_bytes())

    def test_a_mod_is_added_to_only_in_place(self):
        self.bring(self.beside()[0], city(), unit=200)
        draft = self.exported(city(), "--layer=collision")
        draft.lift(draft.primitives("unit1_collision_mesh")[0], 1)
        words = "import", self.write("b.glb", draft.glb()), "--into", city(), "-o", "mod"
        self.assertIn("is an input", self.refusal(*words, "--overlay=mod"))
        self.assertEqual(self.answer(*words, "--overlay=mod", "--in-place")["files"], 1)
        self.assertEqual(self.seen(city(), "collision", 200).figures()["triangles"], 2)
        self.assertIn("name it with --overlay", self.worldkit(*words).stderr)


class NewUnits(Importing):
    def test_half_a_unit_is_told_of(self):
        model = self.write("m.glb", self.beside()[0].glb())
        for mod, options, lack in (("both", (), None),
                                   ("solid", ("--layer=collision",), "meshes"),
                                   ("seen", ("--layer=render",), "collision"),
                                   ("mended", ("--layer=collision", "--overlay=seen"), None)):
            said = self.worldkit("import", model, "--into", city(), "--unit=200", "-o", mod,
                                 *options).stderr
            self.assertRegex(said, f"unit 200 has no {lack}" if lack else "^$")
            found = self.answer("check", city(), "--overlay", mod)["findings"]
            self.assertEqual([(f["severity"], f["unit"]) for f in found
                              if f["code"] == "empty_collision"],
                             [("note", 200)] if lack == "collision" else [])

    def test_a_bare_model_becomes_a_unit(self):
        for name in PLATFORMS:
            draft, x = self.beside()
            answer = self.bring(draft, city(name), unit=200, output=name)
            self.assertEqual(sorted(answer["changed"]),
                             ["PVS.BNDL", "TRK_UNIT200_GR.BNDL", "WORLDCOL.BIN"])
            self.assertRegex(" ".join(answer["remarks"]), "without a material.*without a surface")
            found = self.answer("locate", city(name), "--overlay", name, "--at", f"{x},50")
            self.assertEqual(found["zone"], 200)
            hit = self.hit(city(name), x, 50, "--overlay", name)
            self.assertEqual((hit["unit"], hit["surface"]), (200, 2))
            self.assertAlmostEqual(hit["position"][1], 7, delta=0.008)

            bundle = read_bundle(self.dir / name / "PVS.BNDL")
            *others, own = read_zones(bundle.resources[0].blocks[0], bundle.order)
            self.assertIn(3, dict(own["unsafe"]).values())
            for zone, old in zip(others, facts()["per_zone"], strict=True):
                back = [[200, flags] for id_, flags in own["unsafe"] if id_ == zone["id"]]
                self.assertEqual(zone["safe"], old["safe"])
                self.assertEqual(zone["unsafe"], old["unsafe"] + back)
            ids = stored(self.dir / name / "TRK_UNIT200_GR.BNDL")
            for part in "TRK_UNIT200_list PRP_GL__200 PRP_INST_200 TRK_UNIT200_Emitter".split():
                self.assertIn(resource_id(part), ids)

    def test_a_new_material_is_a_patched_copy_with_the_models_texture(self):
        image = png(20, 12, lambda x, y: (0, 255, 0, 255 * (x < 10)))
        for name, mode in zip(PLATFORMS, ("MASK", "BLEND", "OPAQUE")):
            draft, _ = self.beside()
            draft.document["meshes"][0]["primitives"][0]["material"] = draft.textured(
                "hedge", {"bufferView": draft.view(image)}, alphaMode=mode)
            answer = self.bring(draft, city(name), unit=200, output=name)
            model = self.seen(city(name), "render", 200, name)
            material = model.parts[0].material
            self.assertEqual(model.materials[material].get("alphaMode", "OPAQUE"), mode)
            width, height, rgba = model.image(material)
            self.assertEqual((width, height, rgba[:4], rgba[-1]),
                             (16, 16, b"\0\xff\0\xff", 255 if mode == "OPAQUE" else 0))

            bundle = read_bundle(self.dir / name / "TRK_UNIT200_GR.BNDL")
            (clone,), (texture,) = bundle.of_type(MATERIAL), bundle.of_type(TEXTURE)
            self.assertEqual(texture.blocks[0][{"ps3": 1, "pc": 0x19}.get(name, 0x2D)], 5)
            remark, = (remark for remark in answer["remarks"] if "made after" in remark)
            pattern = read_bundle(city(name) / UNIT_FILE).find(int(remark.split()[7][:8], 16))
            self.assertEqual(clone.blocks[0][8:-16], pattern.blocks[0][8:-16])

    def test_what_is_too_large_is_split(self):
        for name, models in ("ps3", 1), ("pc", 2):
            draft, x = self.beside(cells=260)
            self.bring(draft, city(name), "--layer=render", unit=200, output=name)
            found = self.answer("export", city(name), "--overlay", name, "--unit=200", "-ox.glb")
            self.assertEqual(found["triangles"], 2 * 260 ** 2)
            self.assertEqual(len(read_bundle(self.dir / name / "TRK_UNIT200_GR.BNDL")
                                 .of_type(RENDERABLE)), models)
        draft, x = self.beside(side=3000)
        self.bring(draft, city(), "--layer=collision", unit=200)
        self.assertAlmostEqual(self.seen(city(), "collision", 200).figures()["area"], 9e6, delta=99)

    def test_replacing_a_unit_again_and_again_does_not_grow_it(self):
        draft = Draft()
        draft.place(draft.primitive(*grid(20, 100, 50)))
        self.bring(draft, city(), output="first")
        self.bring(draft, city(), "--overlay=first", output="second")
        first, second = (read_bundle(self.dir / mod / UNIT_FILE) for mod in ("first", "second"))
        self.assertEqual(len(first.of_type(RENDERABLE)), 1)
        self.assertEqual(len(first.resources), len(second.resources))
        unit = facts()["per_unit"][0]
        for layer in "props", "backdrop":
            assert_figures(self, self.seen(city(), layer, mod="second").figures(), unit[layer])
        self.assertEqual(self.seen(city(), "collision", mod="second").figures()["triangles"], 2)


class Refusals(Importing):
    def test_an_overlay_that_would_add_nothing(self):
        self.copy(city("faults") / "TRK_UNIT32_GR.BNDL", "download/MyMod/TRK_UNIT32_GR.BNDL")
        self.write("download/readme.txt", b"Copy these over the game's files.")
        self.assertIn("perhaps MyMod", self.refusal("check", city(), "--overlay", "download"))
        self.assertIn("no files of Burnout 3", self.refusal(
            "check", corpus("generated/burnout3/ps2"), "--overlay", "download/MyMod"))

    def test_an_earlier_mod_in_the_same_folder_is_kept(self):
        earlier = self.write("mod/WORLDCOL.BIN", b"an earlier edit").read_bytes()
        draft = self.exported(city(), "--layer=collision")
        draft.node("unit1_collision_mesh")["translation"] = [0, 2, 0]
        self.bring(draft, city())
        self.assertEqual((self.dir / "mod/WORLDCOL.BIN.bak").read_bytes(), earlier)

    def test_an_overlay_that_is_unpacked_or_misnamed(self):
        town, track = corpus("generated/sims3/town_faults.world"), corpus("generated/burnout3/ps2")
        for number, (world, file) in enumerate(((city(), city() / "PVS.BNDL"), (town, town),
                                                (track, track / "STREAMED.DAT"))):
            self.worldkit("unpack", file, "-o", f"json{number}")
            self.assertIn("unpacked folder",
                          self.refusal("info", world, "--overlay", f"json{number}"))
            for name, codes in (("edited.bin", ["mod_not_read"]), (file.name.upper(), [])):
                mod = self.copy(file, f"{number}{name}/{name}").parent
                for target in world, file:
                    said = self.worldkit("list", target, "--overlay", mod, status=(0, 1)).stderr
                    self.assertEqual(said.count("edited.bin: this file of the mod"), len(codes))
                found = self.answer("check", world, "--overlay", mod, status=(0, 1))["findings"]
                self.assertEqual([f["code"] for f in found if f["code"][:4] == "mod_"], codes)
        self.assertIn("is not read", self.worldkit(
            "list", town, "--overlay", town.with_name("town_clean.world")).stderr)

    def test_an_edit_that_is_taken_back_is_said_to_remain(self):
        draft = self.exported(city(), "--layer=collision")
        draft.node("unit1_collision_mesh")["translation"] = [0, 2, 0]
        self.write("mod/readme.txt", b"My mod")
        for _ in range(2):
            result = self.worldkit("import", self.write("m.glb", draft.glb()), "--into", city(),
                                   "-o", "mod")
            self.assertEqual(result.stderr, "")
        result = self.worldkit("import", "unit.glb", "--into", city(), "-o", "mod")
        self.assertIn("mod still holds WORLDCOL.BIN from before", result.stderr)

    def test_a_zone_that_left_its_unit_behind(self):
        def move(document):
            zone, = (zone for zone in document["zones"] if zone["id"] == 1)
            zone["points"] = [[x + 2000, z] for x, z in zone["points"]]

        def units(*options):
            found = self.answer("check", city(), *options)["findings"]
            return [f["unit"] for f in found if f["code"] == "collision_outside_zone"]
        self.worldkit("unpack", city() / "PVS.BNDL", "-o", "zones")
        edit_json(next(self.dir.glob("zones/ZoneList/*.json")), move)
        self.assertIn("Add the file's name", self.refusal("pack", "zones", "-o", "."))
        self.worldkit("pack", "zones", "-o", "mod/PVS.BNDL")
        self.assertEqual((units(), units("--overlay", "mod")), ([], [1]))
        self.assertIn("add --in-place", self.refusal("bake", city() / "PVS.BNDL", "--overlay=mod",
                                                     "-o", "mod/PVS.BNDL"))

    def test_part_of_a_unit_is_not_taken_for_the_deletion_of_the_rest(self):
        for name, option in (("a.glb", "--region=0,100,20,120"), ("b.obj", "--lod=1")):
            self.worldkit("export", city(), "--unit=1", "--layer=render,collision", "-o", name,
                          option)
            bring = ("import", name, "--into", city(), "--unit=1", "-o", name + ".mod")
            self.assertIn("--region or --lod", self.refusal(*bring))
            self.assertEqual(self.answer(*bring, "--layer=collision")["changed"], [])
        self.worldkit("export", city(), "--unit=1", "-o", "c.glb", "--region=-900,-900,900,900")
        self.assertEqual(self.answer("import", "c.glb", "--into", city(), "-o", "c")["changed"], [])

    def test_an_obj_needs_no_comments(self):
        def without_comments(*options):
            self.worldkit("export", city(), "--unit=1", "--layer=render,collision", "-o", "a.obj",
                          *options)
            lines = (self.dir / "a.obj").read_bytes().splitlines(keepends=True)
            self.write("a.obj", b"".join(line for line in lines if not line.startswith(b"#")))
            return "import", "a.obj", "--into", city(), "-o", "mod"
        for option in "--lod=1", "--region=0,100,20,120":
            self.assertIn("--region or --lod", self.refusal(*without_comments(option)))
        self.assertEqual(self.answer(*without_comments("--recentre"))["changed"], [])

    def refused(self, draft, *options, world=None):
        return self.refusal("import", self.write("m.glb", draft.glb()), "--into", world or city(),
                            "-o", "mod", *options)

    def test_requests_that_make_no_sense(self):
        draft = Draft()
        draft.place(draft.primitive(*grid(40, 130, 10)))
        self.assertIn("lies in zone 1.", self.refused(draft, "--unit=200"))
        self.assertIn("names no unit", self.refused(draft))
        self.assertIn("expected one of render, collision;", self.refused(draft, "--layer=props"))
        self.assertIn("no place for", self.refused(draft, "--unit=1", world=city() / "PVS.BNDL"))
        self.assertIn("not the collision", self.refused(self.exported(city()), "--layer=collision"))
        draft = self.exported(city(), "--layer=collision")
        draft.document["materials"][0]["name"] = "surface_64"
        self.assertIn("surfaces end at 63", self.refused(draft))

    def test_a_lone_file_gives_a_file(self):
        draft = self.exported(city(), "--layer=render,collision")
        draft.node("render_layer")["translation"] = [0, 1, 0]
        result = self.worldkit("import", self.write("m.glb", draft.glb()), "--into",
                               city() / UNIT_FILE, "-o", "new.bndl")
        self.assertIn("no place for the model's collision", result.stderr)
        self.assertEqual(stored(self.dir / "new.bndl").keys(), stored(city() / UNIT_FILE).keys())

    def test_an_old_error_is_let_through_and_a_new_one_is_not(self):
        def spoil(bundle):
            for material in bundle.of_type(MATERIAL):
                material.log_alignments = (0, 0, 0)
        world = self.copy(city(), "game")
        edit_bundle(world / UNIT_FILE, spoil)
        draft = self.exported(world)
        draft.node("render_layer")["translation"] = [900, 0, 0]
        self.worldkit("import", self.write("m.glb", draft.glb()), "--into", world, "-o", "same")
        self.assertRegex(self.refused(draft, "--unit=200", world=world),
                         "nothing was written.*TRK_UNIT200_GR.BNDL.*alignment")


if __name__ == "__main__":
    main()
