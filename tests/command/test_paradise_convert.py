"""Converted cities, against the corpus's figures and its own files for the target platform."""

import hashlib

from bundles import edit_bundle, read_bundle
from models import assert_figures, read_model, read_png
from support import Case, corpus, main, read_json

TEXTURE, MATERIAL, STATE, TECHNIQUE, TEXTURE_STATE, DESCRIPTOR = 0x00, 0x01, 0x0F, 0x0D, 0x0E, 0x0A
ZONES, PROP_INSTANCES = 0xB000, 0x10011
UNIT_FILE = "TRK_UNIT1_GR.BNDL"


def city(name):
    return corpus("generated/paradise") / name


def blocks(path, *types):
    return {r.id: r.blocks for r in read_bundle(path).resources if r.type in types}


class Convert(Case):
    def convert(self, source, target, *options):
        out = self.dir / f"out{len(list(self.dir.iterdir()))}"
        self.result = self.worldkit("convert", source, "--to", target, "-o", out, *options)
        self.assertEqual(self.findings(out), [])
        return out

    def assert_is_the_city(self, world, source, target):
        facts = read_json(city("expected.json"))
        info = self.answer("info", world)
        self.assertEqual(info["platform"], target)
        for key in "zones", "links", "units", "textures":
            self.assertEqual(info["summary"][key], facts[key])
        self.worldkit("export", world, "-o", "city.glb", "--textures", world / "png",
                      "--layer=render,props,backdrop,collision")
        model = read_model(self.dir / "city.glb")
        for layer in "render", "props", "backdrop", "collision":
            assert_figures(self, model.figures(lambda p: f"_{layer}_" in p.node), facts[layer])
        self.assertEqual(sum(len(p.elements) for p in model.parts
                             if p.colours and "_render_" in p.node), facts["coloured_triangles"])
        materials = {name[-8:]: material for name, material in model.materials.items()}
        for wanted in facts["per_material"]:
            material = materials[wanted["id"]]
            self.assertEqual((material.get("alphaMode", "OPAQUE"), "doubleSided" in material),
                             (wanted["alpha_mode"], wanted["double_sided"]))
        for texture in facts["per_texture"]:
            image = read_png(next((world / "png").glob(f"*{texture['id']}.png")))
            self.assertIn(texture.get(source, texture)["sha256"],
                          (None, hashlib.sha256(image.rgba).hexdigest()))
        if source != "x360":
            self.assertEqual(self.answer("diff", city(source), world)["changes"], [])

    def test_for_viewers(self):
        for source, target in (("ps3", "pc"), ("pc", "remastered"), ("remastered", "ps3"),
                               ("x360", "remastered")):
            with self.subTest(source):
                world = self.convert(city(source), target)
                self.assertIn("serves viewers and tools, not the game", self.result.stderr)
                self.assert_is_the_city(world, source, target)

    def test_like_the_game(self):
        for source, target in ("ps3", "remastered"), ("remastered", "pc"), ("pc", "ps3"):
            with self.subTest(source):
                world = self.convert(city(source), target, "--like", city(target))
                self.assertEqual(self.result.stderr, "")
                self.assert_is_the_city(world, source, target)
                same = MATERIAL, STATE, TECHNIQUE, TEXTURE_STATE, DESCRIPTOR, PROP_INSTANCES, ZONES
                for name in UNIT_FILE, "GLOBALPROPS.BIN", "PVS.BNDL":
                    self.assertEqual(*(blocks(f / name, *same) for f in (world, city(target))))
                self.assertEqual((world / "SHADERS.BNDL").read_bytes(),
                                 (city(target) / "SHADERS.BNDL").read_bytes())

    def test_every_mip_level_is_carried_over(self):
        for source, target in ("ps3", "pc"), ("remastered", "ps3"):
            world = self.convert(city(source), target)
            found, wanted = (blocks(f / "WORLDTEX.BIN", TEXTURE) for f in (world, city(target)))
            for id_, (_, *body) in wanted.items():
                self.assertEqual(b"".join(found[id_][1:]).rstrip(b"\0"),
                                 b"".join(body).rstrip(b"\0"))

    def test_materials_that_the_other_game_lacks(self):
        self.worldkit("sample", ".", "--game=paradise", "--platform=ps3", "--size=0.005")
        world = self.convert("paradise", "pc", "--like", city("pc"))
        self.assertIn("materials got another shader", self.result.stderr)
        self.worldkit("export", "paradise", "-o", "a.glb")
        self.worldkit("export", world, "-o", "b.glb")
        before, after = read_model(self.dir / "a.glb"), read_model(self.dir / "b.glb")
        for name, material in before.materials.items():
            self.assertEqual(after.materials[name].get("alphaMode"), material.get("alphaMode"))
            self.assertEqual(after.image(name), before.image(name))

    def test_real_files(self):
        real = corpus("real/paradise")
        self.worldkit("convert", real / "PVS.BNDL", "--to=ps3", "-o", "ps3.bndl")
        self.worldkit("convert", "ps3.bndl", "--to=pc", "-o", "back.bndl")
        self.assertEqual(blocks(self.dir / "back.bndl", ZONES), blocks(real / "PVS.BNDL", ZONES))
        # Each has one resource of unknown layout, which is left out.
        for name, lost in (("PVS_X360_PROTOTYPE.BNDL", "TextFile"),
                           ("WHE_00218650_GR.BNDL", "WheelGraphicsSpec")):
            self.worldkit("convert", real / name, "--to=ps3", "-o", name)
            change, = self.answer("diff", real / name, name, status=1)["changes"]
            self.assertRegex(change["message"], lost + ".*removed")
        self.assertIn("no bundle of the world's",
                      self.refusal("convert", real / "AI.DAT", "--to=ps3", "-o", "ai"))

    def test_an_input_is_not_shadowed_in_another_letter_case(self):
        self.copy(city("pc/PVS.BNDL"), "PVS.BNDL")
        self.assertIn("is an input",
                      self.refusal("convert", "PVS.BNDL", "--to=ps3", "-o", "pvs.bndl"))

    def test_a_loose_zone_list_of_any_layout(self):
        for source in city("zonelists").iterdir():
            for target, order in ("ps3", "be"), ("pc", "le"), ("remastered", "le"):
                self.worldkit("convert", source, "--to", target, "-o", "out")
                self.assertEqual((self.dir / "out").read_bytes(),
                                 city(f"zonelists/zonelist_32_{order}.bin").read_bytes())

    def test_loose_collision(self):
        pc, ps3 = (read_bundle(city(f"{name}/WORLDCOL.BIN")).of_type(0x43)[0].blocks[0]
                   for name in ("pc", "ps3"))
        self.worldkit("convert", self.write("soups.dat", pc), "--to=ps3", "-o", "out")
        self.assertEqual(self.answer("diff", "out", self.write("ps3.dat", ps3)),
                         {"across_platforms": False, "changes": []})

    def test_every_kind_of_primitive(self):
        source = city("primitives/PRIMITIVES.BNDL")
        for target in "pc", "remastered":
            self.worldkit("convert", source, "--to", target, "-o", target)
            self.assertEqual(self.answer("diff", source, target)["changes"], [])

    def test_what_is_unknown_is_named(self):
        world = self.copy(city("pc"), "game")
        edit_bundle(world / UNIT_FILE, lambda b: setattr(b.of_type(0x10016)[0], "type", 0x777))
        self.convert(world, "ps3")
        self.assertIn("1 resource of unknown layout was left out", self.result.stderr)

    def test_refusals(self):
        words = "convert", city("pc"), "-o", "out"
        self.assertIn('not "x360"', self.refusal(*words, "--to=x360"))
        self.assertIn("it is for ps3", self.refusal(*words, "--to=pc", "--like", city("ps3")))
        self.assertRegex(self.refusal("convert", city("faults"), "--to=pc", "-o", "out"),
                         "TRK_UNIT.*Renderable.*index")


if __name__ == "__main__":
    main()
