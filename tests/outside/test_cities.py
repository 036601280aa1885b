"""Paradise's units on a trip through Blender."""

from pathlib import Path

from models import read_model
from support import Case, corpus
from tools import run_tool

HERE = Path(__file__).resolve().parent


class Cities(Case):
    def through_blender(self, city, units):
        self.worldkit("export", city, "--layer=render,props,collision", "-o", "city.glb",
                      "--unit", ",".join(map(str, units)))
        run_tool(self, "blender", "--background", "--factory-startup", "--python-exit-code", "1",
                 "--python", HERE / "city_in_blender.py", "--", self.dir / "city.glb")
        for unit in units:
            for model in "city_same.glb", "city_same.obj":
                answer = self.answer("import", model, "--into", city, "--unit", unit, "-o", "same")
                self.assertEqual(answer["changed"], [], (model, answer["remarks"]))
        self.assertEqual(self.answer("diff", city, city, "--overlay=same")["changes"], [])

        answer = self.answer("import", "city_lifted.glb", "--into", city, "--unit=1", "-o", "mod")
        self.assertRegex(" ".join(answer["remarks"]), "0 moved, 1 reshaped, 1 added, 0 removed")
        changes = self.answer("diff", city, city, "--overlay=mod", status=1)["changes"]
        self.assertEqual({change.get("unit") for change in changes}, {1})
        self.worldkit("export", city, "--overlay=mod", "--unit=1", "-o", "mod.glb")
        model = read_model(self.dir / "mod.glb")
        cube, = (part for part in model.parts if part.positions[0][1] > 400)
        for found, wanted in zip(model.image(cube.material).rgba, (255, 128, 0, 255)):
            self.assertAlmostEqual(found, wanted, delta=6)

        road = next(part for part in read_model(self.dir / "city.glb").parts
                    if (part.node, part.material) == ("unit1_collision_mesh", "surface_2"))
        x, y, z = (sum(road.positions[i][axis] for i in road.elements[0]) / 3 for axis in range(3))
        hit = self.answer("raycast", city, "--overlay=mod", "--origin", f"{x},{y + 2.5},{z}",
                          "--direction", "0,-1,0")["hit"]
        self.assertEqual(hit["surface"], 2)
        self.assertAlmostEqual(hit["position"][1], y + 2, delta=0.008)

    def test_an_obj_keeps_its_marks(self):
        self.worldkit("sample", ".", "--game=paradise")
        for name, option in ("coarse", "--lod=1"), ("centred", "--recentre"):
            self.worldkit("export", "paradise", "--unit=1", "--layer=render,collision", option,
                          "-o", f"{name}.obj")
        run_tool(self, "blender", "--background", "--factory-startup", "--python-exit-code", "1",
                 "--python", HERE / "obj_in_blender.py", "--", *self.dir.glob("*.obj"))
        for ending in "obj", "glb":
            self.assertIn("--region or --lod", self.refusal(
                "import", f"coarse_same.{ending}", "--into=paradise", "-o", "mod"))
            answer = self.answer("import", f"centred_same.{ending}", "--into=paradise", "-o", "mod")
            self.assertEqual(answer["changed"], [], answer["remarks"])

    def test_the_sample(self):
        self.worldkit("sample", ".", "--game=paradise")
        self.through_blender(self.dir / "paradise", [0, 1, 2])

    def test_the_corpus(self):
        city = corpus("generated/paradise/ps3")
        units = {item["unit"] for item in self.answer("list", city)["resources"] if "unit" in item}
        self.through_blender(city, sorted(units))
