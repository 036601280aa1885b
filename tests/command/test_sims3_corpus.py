"""The Sims 3 against the corpus: real packages, and towns that were generated elsewhere."""

import hashlib
import json
import math
import re
from collections import Counter
from xml.etree import ElementTree

import sims3
from models import assert_figures, read_model
from support import Case, corpus, edit_json, main, read_json

CODES = {"island": "stranded_part"}
GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


def towns():
    for folder in (corpus("generated/sims3"), corpus("generated/sims3/large")):
        for name, expected in read_json(folder / "expected.json")["files"].items():
            yield folder / name, expected


def town(name):
    return next(found for found in towns() if found[0].name == name)


class Corpus(Case):
    def contents(self, folder):
        resources = read_json(self.dir / folder / "manifest.json")["resources"]
        return [(self.dir / folder / r["files"][0]).read_bytes() for r in resources]

    def assert_packs_to(self, folder, path):
        self.worldkit("pack", folder, "-o", "again")
        self.assertTrue((self.dir / "again").read_bytes() == path.read_bytes())

    def test_real_packages(self):
        for name, expected in read_json(corpus("real/sims3/expected.json")).items():
            with self.subTest(name):
                path = corpus("real/sims3") / name
                if expected["expect"] == "refuse":
                    self.assertIn(expected["game"], self.refusal("info", path))
                    continue
                listed = self.answer("list", path)["resources"]
                self.assertEqual(len(listed), expected["resources"])
                self.assertEqual(listed[0]["id"] if listed else None, expected.get("first_key"))
                for lot in expected.get("lots", []):
                    self.assertIn((lot["key"], lot["name"]), [(r["id"], r["name"]) for r in listed])
                self.assertIn("no world routing", self.answer("info", path)["remark"])
                self.assertEqual(self.findings(path), [])
                self.worldkit("unpack", path, "-o", name, "--raw")
                self.assertEqual(hashlib.sha256(b"".join(self.contents(name))).hexdigest(),
                                 expected["content_sha256"])
                self.assert_packs_to(name, path)

    def test_recompressing_keeps_the_content_and_the_crc(self):
        self.worldkit("unpack", corpus("real/sims3/shirt.sims3pack"), "-o", "before")
        self.worldkit("pack", "before", "-o", "fresh", "--recompress")
        self.assertNotEqual((self.dir / "fresh").stat().st_size,
                            (self.dir / "before/original.bin").stat().st_size)
        self.assertEqual(self.findings("fresh"), [])
        self.worldkit("unpack", "fresh", "-o", "after")
        self.assertTrue(self.contents("before") == self.contents("after"))

    def test_the_real_lot_lies_where_its_heading_puts_it(self):
        path = corpus("real/sims3/shoppingcenter.sims3pack")
        self.worldkit("export", path, "-o", "lot.obj")
        figures = read_model(self.dir / "lot.obj").figures()
        self.assertAlmostEqual(figures["area"], 3600, delta=0.1)
        for axis, centre in ((0, 1616.95), (2, 1347.19)):
            self.assertAlmostEqual((figures["min"][axis] + figures["max"][axis]) / 2, centre, 1)

    def test_counts_and_routes(self):
        for path, expected in towns():
            with self.subTest(path.name):
                summary = self.answer("info", path)["summary"]
                self.assertEqual([summary[key] for key in ("vertices", "paths", "parts")],
                                 [expected[key] for key in ("vertices", "directed_paths", "parts")])
                self.assertEqual(summary.get("lots", 0), len(expected.get("lots", [])))
                lines = "".join("%s %s %s %s\n" % (*r["from"], *r["to"])
                                for r in expected["routes"])
                self.write("small", lines.encode()[:2000].rpartition(b"\n")[0])
                for batch in ("-", "small"):  # with landmarks, and without
                    answers = self.worldkit("route", path, "--batch", batch, "--json",
                                            stdin=lines.encode(),
                                            status=int(bool(expected["faults"])))
                    lengths = [json.loads(line)["length"] for line in answers.stdout.splitlines()]
                    self.assertGreaterEqual(len(lengths), min(50, len(expected["routes"])))
                    for length, route in zip(lengths, expected["routes"]):
                        self.assertAlmostEqual(length or -1, route["length"] or -1, delta=0.001)

    def test_check_finds_the_planted_faults_and_nothing_else(self):
        oddities = {"town_wide.world": ["grid_not_square"],
                    "town_wiki_offsets.bin": ["wiki_offsets"]}
        for path, expected in towns():
            with self.subTest(path.name):
                found = self.findings(path, status=int(bool(expected["faults"])))
                planted = {CODES.get(f["kind"], f["kind"]): f for f in expected["faults"]}
                self.assertCountEqual([f["code"] for f in found],
                                      [*planted, *oddities.get(path.name, [])])
                for finding in found if planted else ():
                    fault = planted[finding["code"]]
                    self.assertLess(math.dist((finding["x"], finding["z"]),
                                              (fault["x"], fault["z"])), 1)
                    self.assertIn(fault.get("lot", " Street"), finding["message"])
                    self.assertEqual(finding["severity"] == "error", "to_block" in fault)

    def test_a_link_between_the_ends_of_each_gap_mends_it(self):
        path, _ = town("town_faults.world")
        types = {"lot_cut_off": "ground", "stranded_part": "ground", "road_broken": "road"}
        before = self.findings(path, status=1)

        def join(routing):
            ids = {(v["x"], v["z"]): v["id"] for v in routing["vertices"]}
            for gap in (f for f in before if f["code"] in types):
                a, b = (ids[float(x), float(z)]
                        for x, z in re.findall(r"\(([\d.]+), ([\d.]+)\)", gap["message"]))
                routing["links"].append({"from": a, "to": b, "type": types[gap["code"]]})
        self.worldkit("unpack", path, "-o", "town")
        edit_json(self.dir / "town/routing.json", join)
        self.worldkit("pack", "town", "-o", "mended.world")
        self.assertCountEqual([f["code"] for f in self.findings("mended.world", status=1)],
                              [f["code"] for f in before if f["code"] not in types])

    def test_towns_come_back_byte_for_byte_after_an_editor(self):
        for path, expected in towns():
            with self.subTest(path.name):
                self.worldkit("unpack", path, "-o", path.name)
                if expected["vertices"] < 10000:
                    edit_json(self.dir / path.name / "routing.json", lambda d: d["links"].reverse())
                self.assert_packs_to(path.name, path)

    def test_the_writer_gives_the_bytes_of_the_generator(self):
        for name in ("town_clean.bin", "town_wiki_offsets.bin", "town_faults.world"):
            path = town(name)[0]
            self.worldkit("unpack", path, "-o", name)
            edit_json(self.dir / name / "manifest.json",
                      lambda d: [r.pop("entry") for r in d["resources"]])
            self.worldkit("pack", name, "-o", "fresh")
            self.worldkit("unpack", "fresh", "-o", "ours", "--raw", "--force")
            self.worldkit("unpack", path, "-o", "theirs", "--raw", "--force")
            self.assertTrue(self.contents("ours") == self.contents("theirs"), name)

    def test_an_edit_leaves_every_other_resource_as_stored(self):
        path = town("town_v1.world")[0]
        self.worldkit("unpack", path, "-o", "town")
        edit_json(self.dir / "town/routing.json", lambda d: d["links"].pop(4000))
        self.worldkit("pack", "town", "-o", "edited")
        before, after = (sims3.entries(p.read_bytes()) for p in (path, self.dir / "edited"))
        self.assertEqual([(a.type, a.size - b.size) for a, b in zip(before, after) if a != b],
                         [(sims3.ROUTING, 6)])

    def test_terrain_and_draped_graph(self):
        path, expected = town("town_wide.world")
        self.worldkit("export", path, "-o", "town.glb")
        model = read_model(self.dir / "town.glb")
        assert_figures(self, model.figures(lambda part: part.material == "terrain"),
                       expected["terrain"]["geometry"])
        heights = {(x, z): y for part in model.parts if part.material == "terrain"
                   for x, y, z in part.positions}
        for sample in expected["terrain"]["heights"]:
            self.assertAlmostEqual(heights[sample["x"], sample["z"]], sample["y"], 4)
        lines = [[part.positions[i] for i in ends] for part in model.parts
                 for ends in part.elements if len(ends) == 2]
        self.assertEqual(len(lines), expected["links"])
        self.assertAlmostEqual(sum(math.dist(a[::2], b[::2]) for a, b in lines),
                               expected["total_length"], 1)
        for (x, y, z), _ in lines:
            self.assertAlmostEqual(y, heights[round(x), round(z)], delta=1.5)

    def test_graphml_holds_the_graph_and_the_lots(self):
        path, expected = town("town_faults.world")
        self.worldkit("export", path, "-o", "town.graphml", status=1)
        root = ElementTree.parse(self.dir / "town.graphml").getroot()
        names = {key.get("id"): key.get("attr.name") for key in root.iter(GRAPHML + "key")}
        nodes, edges = ([{names[data.get("key")]: data.text for data in item}
                         for item in root.iter(GRAPHML + tag)] for tag in ("node", "edge"))
        self.assertEqual(len(nodes), expected["vertices"])
        self.assertAlmostEqual(sum(float(edge["length"]) for edge in edges),
                               expected["directed_length"], 1)
        sizes = Counter(node["part"] for node in nodes if node["kind"] != "footprint")
        self.assertEqual(sorted(sizes.values(), reverse=True), expected["part_sizes"])
        self.assertEqual({n["lot"]: [float(n["x"]), float(n["z"])] for n in nodes if "lot" in n},
                         {lot["name"]: lot["centre"] for lot in expected["lots"]})

    def test_the_map_names_lots_and_faults(self):
        path, expected = town("town_faults.world")
        answer = self.answer("export", path, "-o", "town.svg", status=1)
        for end in ("min", "max"):
            self.assertAlmostEqual(answer[end][1], expected["terrain"]["geometry"][end][1], 2)
        root = ElementTree.parse(self.dir / "town.svg").getroot()
        self.assertLessEqual({CODES.get(f["kind"], f["kind"]) for f in expected["faults"]}
                             | {lot["name"] for lot in expected["lots"]}, set(root.itertext()))
        self.assertLess(len(list(root.iter())), 1000)


if __name__ == "__main__":
    main()
