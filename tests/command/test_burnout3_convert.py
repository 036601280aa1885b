"""Burnout 3 tracks for the other platform, against the figures of their source."""

import hashlib

from burnout3 import Track, ps2_textures
from models import assert_figures, read_png
from support import contents, edit_json, main, read_json
from test_burnout3_corpus import ALPHA_MODES, Corpus, expected, material_number, track, uv_area

WAYS = (("ps2", "xbox"), ("xbox", "ps2"))


class Converting(Corpus):
    def convert(self, source, platform, name, *options):
        result = self.worldkit("convert", source, "--to", platform, "-o", name, *options)
        self.assertEqual(self.answer("info", name)["platform"], platform)
        self.assertEqual(self.findings(name), [])
        return self.dir / name, result.stdout + result.stderr

    def sample(self, platform):
        self.worldkit("sample", platform, "--game", "burnout3", "--platform", platform)
        return self.dir / platform / "burnout3"

    def assert_looks(self, path, want):
        self.worldkit("export", path, "-o", "all.glb", "--textures", f"{path.name}_textures")
        for number, texture in enumerate(want["texture_list"]):
            image = read_png(self.dir / f"{path.name}_textures/{texture['name']}_tex{number}.png")
            self.assertEqual(hashlib.sha256(image.rgba).hexdigest(), texture["rgba8_sha256"],
                             texture["name"])
        model = self.model(path, "--layer", "render")
        for label, material in model.materials.items():
            source = want["material_list"][material_number(label)]
            if source["blend"] != "wire":
                parts = [part for part in model.parts if part.material == label]
                self.assertEqual(sum(len(part.elements) for part in parts), source["triangles"])
                self.assertAlmostEqual(sum(map(uv_area, parts)), source["uv_area"], delta=0.05)
                self.assertEqual(material.get("alphaMode", "OPAQUE"), ALPHA_MODES[source["blend"]])

    def test_names_in_another_letter_case_are_the_same_files(self):
        folder = self.sample("ps2")
        before = contents(folder)
        self.assertIn("is an input", self.refusal("convert", folder, "--to=xbox", "-o", folder))
        self.worldkit("convert", folder, "--to=xbox", "--in-place")
        after = contents(folder)
        self.assertEqual({name: after.pop(name + ".bak") for name in before}, before)
        self.assertEqual(set(after), set(before))
        self.assertEqual(self.answer("info", folder)["platform"], "xbox")

    def test_another_track_in_the_way_is_kept(self):
        folder = self.sample("ps2")
        before = contents(folder)
        for warnings in 1, 0:  # the same result again replaces nothing of worth
            said = self.worldkit("convert", track("xbox"), "--to=ps2", "-o", folder).stderr
            self.assertEqual(said.count("kept as a .bak"), warnings)
        after = contents(folder)
        self.assertEqual({name: after.pop(name + ".bak") for name in before}, before)
        self.assertEqual(set(after), set(before))

    def test_the_result_has_the_figures_of_its_source(self):
        for source, platform in (*WAYS, ("ps2_float_soups", "xbox")):
            path, said = self.convert(track(source), platform, source)
            self.assertIn("viewers and tools", said)
            self.assert_layers(path, expected(source))
            self.assert_rays(path, expected(source)["rays"], "--as-game")
            self.assert_looks(path, expected(source))

    def test_like_gives_the_settings_of_materials(self):
        for source, platform in WAYS:
            path, said = self.convert(track(source), platform, source, "--like", track(platform))
            self.assertNotIn("viewers", said)
            self.assert_layers(path, expected(source), ("render", "props"))
            self.assert_looks(path, expected(source))
            self.worldkit("unpack", path, "-o", f"{source}.json")
            materials = read_json(self.dir / f"{source}.json/static.json")["materials"]
            for material, want in zip(materials, expected(platform)["material_list"], strict=True):
                self.assertTrue(material["type"] == want["type"] or want["blend"] == "wire")

    def test_like_gives_its_headers_to_textures_of_any_name(self):
        def headers(folder):
            return {bytes(texture[:0xA8]) for texture in ps2_textures(Track(folder).static)}

        path, _ = self.convert(self.sample("xbox"), "ps2", "like", "--like", track("ps2"))
        self.assertLessEqual(headers(path), headers(track("ps2")))

    def test_the_empty_route(self):
        path, _ = self.convert(track("empty"), "xbox", "empty")
        self.assertEqual((path / "streamed.dat").read_bytes(), b"")
        assert_figures(self, self.model(path).figures(), expected("empty")["backdrop"])

    def test_what_a_ps2_material_cannot_draw_is_split(self):
        def add_meshes(block):
            vertices = [{"position": [0, 9, 0]}, {"position": [9, 9, 0]},
                        {"position": [0, 9, 9], "uv": [90, 0]}]
            block["meshes"] += [{"material": of_a_prop, "vertices": vertices, "lines": [[0, 1]]},
                                {"material": of_a_prop, "vertices": vertices,
                                 "triangles": [[0, 1, 2]]}]

        self.worldkit("unpack", self.sample("xbox"), "-o", "json")
        of_a_prop = read_json(self.dir / "json/static.json")["prop_types"][0]["model"]["material"]
        edit_json(self.dir / "json/units/003_high.json", add_meshes)
        self.worldkit("pack", "json", "-o", "mixed")
        path, _ = self.convert("mixed", "ps2", "converted")
        before, after = (self.model(world, "--unit", 3) for world in ("mixed", path))
        self.assertGreater(after.figures()["triangles"], before.figures()["triangles"])
        for key in ("area", "lines"):
            self.assertAlmostEqual(after.figures()[key], before.figures()[key], delta=0.01)
        self.assertAlmostEqual(*(sum(uv_area(part) for part in model.parts if
                                     len(part.elements[0]) == 3) for model in (before, after)),
                               delta=0.5)

    def test_refusals(self):
        source = self.sample("ps2")
        alone = self.copy(source / "STREAMED.DAT", "alone/STREAMED.DAT")
        for cause, arguments in {"ps2 or xbox": (source, "--to", "pc"),
                                 "STATIC.DAT": (alone, "--to", "xbox"),
                                 "--like": (source, "--to", "xbox", "--like", source),
                                 "Revenge": (track("revenge_ps2"), "--to", "xbox")}.items():
            self.assertIn(cause, self.refusal("convert", *arguments, "-o", "out"))


if __name__ == "__main__":
    main()
