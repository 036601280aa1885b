"""The variety of glTF and OBJ. Each model becomes a new unit, whose export is measured."""

import base64
import shutil
import tempfile
from pathlib import Path

from made_models import Draft, grid, png
from models import assert_figures, read_model
from support import Case, contents, main

SQUARE = grid(5000, 0, 20, y=3)
FIGURES = {"triangles": 2, "min": [5000, 3, 0], "max": [5020, 3, 20], "area": 400,
           "signed_volume": 400}
RED_AND_BLUE = png(8, 8, lambda x, y: (255, 0, 0, 255) if y < 4 else (0, 0, 255, 255))
UVS = [(0, 0), (1, 0), (0, 1), (1, 1)]


class Readers(Case):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="worldkit-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)

    def setUp(self):
        super().setUp()
        self.city = self.folder / "paradise"
        if not self.city.exists():
            self.worldkit("sample", self.folder, "--game", "paradise", "--size", 0.003)

    def arguments(self, content, name="model"):
        return "import", self.write(name, content), "--into", self.city, "--unit", 9, "-o", "mod"

    def imported(self, content):
        shutil.rmtree(self.dir / "mod", ignore_errors=True)
        self.result = self.worldkit(*self.arguments(content))
        self.worldkit("export", self.city, "--overlay", "mod", "--unit", 9, "-o", "back.glb")
        return read_model(self.dir / "back.glb")

    def assert_square(self, content):
        assert_figures(self, self.imported(content).figures(), FIGURES)

    def square(self, **options):
        draft = Draft()
        return draft.place(draft.primitive(*SQUARE, **options))

    def test_containers(self):
        draft = self.square()
        self.assert_square(draft.glb())
        uri = "data:application/gltf-buffer;base64," + base64.b64encode(draft.buffer).decode()
        self.assert_square(b"\xef\xbb\xbf" + draft.gltf(uri))
        self.write("Data/é 100%.BIN", draft.buffer)
        for uri in ("Data/%C3%A9%20100%25.BIN", "./Data\\é 100%.bin"):
            self.assert_square(draft.gltf(uri))

    def test_indices_modes_and_strides(self):
        for code in "BH":
            self.assert_square(self.square(index_code=code).glb())
        a, b, c, d = SQUARE[0]
        for mode, corners in (4, [a, c, b, b, c, d]), (5, [a, c, b, d]), (6, [a, c, d, b]):
            draft = Draft()
            attributes = {"POSITION": draft.accessor(corners, gap=8)}
            self.assert_square(draft.place({"attributes": attributes, "mode": mode},
                                           {"attributes": attributes, "mode": 3}).glb())

    def test_quantised_and_sparse_positions(self):
        draft = Draft()
        draft.document["extensionsRequired"] = ["KHR_mesh_quantization"]
        primitive = draft.primitive(*SQUARE)
        sparse = {"count": 1, "indices": {"bufferView": draft.view(b"\3"), "componentType": 5121},
                  "values": {"bufferView": draft.view(b"\x7f\0\x7f")}}
        primitive["attributes"]["POSITION"] = draft.accessor(
            [(-128, 0, -127), (127, 0, -127), (-127, 0, 127), (9, 9, 9)], "b", 1, normalized=True,
            sparse=sparse)
        self.assert_square(draft.place(primitive, scale=[10] * 3, translation=[5010, 3, 10]).glb())

    def test_nested_and_mirrored_transforms(self):
        draft = Draft()
        draft.place(draft.primitive(*grid(0, 0, 10)), scale=[-2, 1, 2])
        camera = draft.add("nodes", {"camera": 0})
        turned = draft.add("nodes", {"children": [0, camera],
                                     "rotation": [0, .5 ** .5, 0, .5 ** .5]})
        draft.document["scenes"][0]["nodes"] = [draft.add("nodes", {
            "children": [turned], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5000, 3, 0, 1]})]
        self.assert_square(draft.glb())
        ray = "--origin=5005,9,5", "--direction=0,-1,0"
        self.assertEqual(self.answer("raycast", self.city, "--overlay=mod", *ray)["hit"]["normal"],
                         [0, 1, 0])
        del draft.document["scenes"], draft.document["scene"]
        self.assert_square(draft.glb())

    def test_images_and_texture_transforms(self):
        self.write("a b.png", RED_AND_BLUE)
        for make in (lambda d: {"uri": "a%20b.png"}, lambda d: {"uri": "C:\\elsewhere\\a b.png"},
                     lambda d: {"bufferView": d.view(RED_AND_BLUE)},
                     lambda d: {"uri": "data:image/png;base64,"
                                + base64.b64encode(RED_AND_BLUE).decode()}):
            draft = self.square(uvs=UVS, material=0)
            draft.textured("flag", make(draft))
            draft.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"].update(
                extensions={"KHR_texture_transform": {"scale": [2, 3], "offset": [.5, 0]}})
            model = self.imported(draft.glb())
            part, = model.parts
            self.assertEqual(model.image(part.material).rgba,
                             b"\xff\0\0\xff" * 32 + b"\0\0\xff\xff" * 32)
            self.assertEqual(dict(zip(part.positions, part.uvs))[5020, 3, 20], (2.5, 3))

    def test_obj(self):
        vertices = b"v 5000 3 0\r\nv 5000 3 20\r\nv 5020 3 20\r\nv 5020 3 0 # last\r\n"
        self.assert_square(b"mtllib absent.mtl\n" + vertices + b"usemtl x\nf -4 -3 \\\n -2 -1")
        self.assertIn('"absent.mtl", is missing', self.result.stderr)
        self.write("empty.mtl", b"")
        self.assert_square(b"mtllib empty.mtl\n" + vertices + b"usemtl x\nf 1 2 3 4")
        self.assertIn("empty.mtl: it is empty", self.result.stderr)
        concave = self.imported(vertices + b"v 5015 3 10\nf 1 2 3 5 4\nl 1 2\n")
        assert_figures(self, concave.figures(),
                       {**FIGURES, "triangles": 3, "area": 350, "signed_volume": 350})

        self.write("my flag.png", RED_AND_BLUE)
        self.write("my flag.mtl", b"newmtl flag\nKd 1 1 0\nmap_Kd -s 1 1 1 -clamp on my flag.png\n")
        model = self.imported(b"mtllib my flag.mtl\n" + vertices + b"vt 0 1\nvt 1 0.25\nvn 0 2 0\n"
                              b"usemtl flag\nf 1/1/1 2/1/1 3/2/1 4/2/1\n")
        part, = model.parts
        self.assertEqual(model.image(part.material).rgba, b"\xff\0\0\xff" * 32 + b"\0\0\0\xff" * 32)
        self.assertEqual((set(part.uvs), set(part.normals)), ({(0, 0), (1, .75)}, {(0, 1, 0)}))

    def test_a_material_lasts_to_the_next_object_except_from_blender(self):
        faces = (b"o a\nv 5000 3 0\nv 5000 3 20\nv 5020 3 20\nv 5020 3 0\n"
                 b"usemtl surface_8\nf 1 2 3\no b\nf 1 3 4\n")
        for first, is_plain in (b"# Blender 3.4.1\n", True), (b"# by hand\n", False):
            self.imported(first + faces)
            hit = self.answer("raycast", self.city, "--overlay", "mod", "--origin", "5015,9,5",
                              "--direction", "0,-1,0")["hit"]
            self.assertEqual(hit["surface"] != 8, is_plain)
            self.assertEqual("without a surface (1)" in self.result.stdout, is_plain)

    def test_obj_line_ends(self):
        lines = [b"# " + 200 * b"-", b"mtllib a.mtl", b"", b"v 5000 3 0", b"v 5000 3 20",
                 b"v 5020 3 20", b"v 5020 3 0", b"usemtl flag", b"f 1 2 \\", b"3 4"]
        self.write("flag.png", RED_AND_BLUE)
        results = []
        for end in b"\n", b"\r\n", b"\r":
            self.write("a.mtl", end.join([b"newmtl flag", b"map_Kd flag.png", b""]))
            self.assert_square(end.join(lines))
            results.append(contents(self.dir / "mod"))
            self.assertIn("line 11:", self.refusal(*self.arguments(end.join([*lines, b"v 1"]))))
        self.assertEqual(results, 3 * results[:1])

    def test_refusals(self):
        def changed(array, number=0, **values):
            draft = self.square()
            (draft.document[array][number] if array else draft.document).update(values)
            return draft.glb()

        def textured(image):
            draft = self.square(material=0)
            draft.textured("flag", image)
            return draft.glb()

        self.write("flag.png", RED_AND_BLUE[:50])
        nan = Draft()
        for content, words in [
                (changed(None, extensionsRequired=["KHR_draco_mesh_compression"]), "with Draco"),
                (changed(None, extensionsRequired=["EXT_meshopt_compression"]), "with meshopt"),
                (changed("accessors", count=2 ** 40), "POSITION: .* pass the end of its view"),
                (changed("accessors", count=3), "index 5 is 3, but there are only 3 vertices"),
                (changed("bufferViews", byteOffset=-4), "byteOffset.* whole number"),
                (changed("nodes", children=[0]), "its own ancestor"),
                (changed("nodes", mesh=1), 'none of the 1 "meshes"'),
                (changed("nodes", scale=[1e30] * 3), "1000 km"),
                (nan.place(nan.primitive([(float("nan"), 0, 0)] * 3, [(0, 1, 2)])).glb(),
                 "not finite"),
                (self.square().glb()[:-9], "cut short"), (self.square().gltf("x.bin"), '"x.bin"'),
                (self.square().gltf("data:;base64,!"), "base64"), (Draft().glb(), "no meshes"),
                (textured({"uri": "absent.png"}), "absent.png.*missing"),
                (textured({"uri": "flag.png"}), "flag.png.*damaged"),
                (b"Kaydara FBX Binary", "an FBX file"), (b"", "empty"), (b"{}", "no glTF"),
                (b"v 0 0 0\nf 1 2 3", "line 2: .*does not exist"), (b"v 0,5 1 1", "line 1: ")]:
            with self.subTest(words):
                self.assertRegex(self.refusal(*self.arguments(content)), "model: .*" + words)


if __name__ == "__main__":
    main()
