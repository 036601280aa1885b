"""Paradise's zone list: reading, editing and its rules."""

import json
import struct

from bundles import edit_bundle, read_bundle, read_zones
from support import Case, corpus, edit_json, main, read_json

ZONES = "ZoneList/5a4a4cdb.json"


def as_read(zone):
    """A zone of the JSON, as read_zones() has it."""
    def links(key):
        return [[link["zone"], link["render"] + 2 * link["immediate"]]
                for link in zone.get(key, [])]
    points = [list(struct.unpack("2f", struct.pack("2f", *point))) for point in zone["points"]]
    return {"id": zone["id"], "points": points, "safe": links("safe"), "unsafe": links("unsafe")}


def add_zone_move_corner_add_link(document):
    first = document["zones"][0]
    first["points"][0][0] -= 1.5
    first["safe"].append({"zone": 900, "render": True, "immediate": False})
    document["zones"].append({"id": 900, "points": [[9e3, 0], [9e3, 50], [9050, 50], [9050, 0]],
                              "unsafe": [{"zone": first["id"], "render": True, "immediate": True}]})


class Corpus(Case):
    def test_the_real_lists(self):
        folder = corpus("real/paradise")
        for name, facts in read_json(folder / "expected.json")["files"].items():
            if expected := facts.get("zone_list"):
                summary = self.answer("info", folder / name)["summary"]
                for key in ("zones", "points", "links"):
                    self.assertEqual(summary[key], expected[key])
                note, = self.findings(folder / name, severities=("note", "warning", "error"))
                self.assertIn(f"{expected['one_way_links']} one-way links, "
                              f"{expected['duplicate_links']} repeated links and "
                              f"{expected['zones_without_links']} zones", note["message"])

    def test_the_four_layouts_are_read_and_written(self):
        folder = corpus("generated/paradise")
        expected = [{key: zone[key] for key in ("id", "points", "safe", "unsafe")}
                    for zone in read_json(folder / "expected.json")["per_zone"]]
        for width, order, name in ((4, "<", "32_le"), (4, ">", "32_be"),
                                   (8, "<", "64_le"), (8, ">", "64_be")):
            path = folder / f"zonelists/zonelist_{name}.bin"
            self.worldkit("unpack", path, "-o", name)
            self.assertEqual(list(map(as_read, read_json(self.dir / name / ZONES)["zones"])),
                             expected)
            (self.dir / name / "original.bin").unlink()
            self.worldkit("pack", name, "-o", "out")
            self.assertEqual((self.dir / "out").read_bytes(), path.read_bytes())

            edit_json(self.dir / name / ZONES, add_zone_move_corner_add_link)
            self.worldkit("pack", name, "-o", "out")
            self.assertEqual(read_zones((self.dir / "out").read_bytes(), order, width),
                             list(map(as_read, read_json(self.dir / name / ZONES)["zones"])))

    def test_the_json_alone_rebuilds_the_retail_resource(self):
        path = corpus("real/paradise/PVS.BNDL")
        self.worldkit("unpack", path, "-o", "u")
        (self.dir / "u/original.bin").unlink()
        self.worldkit("pack", "u", "-o", "out")
        self.assertEqual(read_bundle(self.dir / "out").resources[0].blocks,
                         read_bundle(path).resources[0].blocks)

    def test_an_edit_to_the_prototype_leaves_its_other_resource(self):
        self.worldkit("unpack", corpus("real/paradise/PVS_X360_PROTOTYPE.BNDL"), "-o", "u")
        edit_json(self.dir / "u" / ZONES, add_zone_move_corner_add_link)
        self.worldkit("pack", "u", "-o", "out")
        self.assertEqual(self.answer("locate", "out", "--at", "9020,20")["zone"], 900)
        stream = (self.dir / "u/original.bin").read_bytes()[0x4640:0x46A0]
        self.assertIn(stream, (self.dir / "out").read_bytes())


class Editing(Case):
    def setUp(self):
        super().setUp()
        self.worldkit("sample", "demo", "--game", "paradise")
        self.bundle = self.copy(self.dir / "demo/paradise/PVS.BNDL", "PVS.BNDL")
        self.worldkit("unpack", self.bundle, "-o", "u")
        self.json = self.dir / "u" / ZONES
        self.text = self.json.read_text()

    def edit(self, change):
        self.json.write_text(self.text)
        edit_json(self.json, lambda document: change(document["zones"]))

    def test_json_as_editors_save_it_is_no_edit(self):
        again = json.dumps(json.loads(self.text), indent=4, sort_keys=True).replace("\n", "\r\n")
        self.json.write_bytes(b"\xef\xbb\xbf" + again.encode())
        self.worldkit("pack", "u", "-o", "out")
        self.assertEqual((self.dir / "out").read_bytes(), self.bundle.read_bytes())

    def test_a_minus_zero_that_an_editor_drops_is_no_edit(self):
        self.edit(lambda zones: zones[0]["points"][0].__setitem__(0, -0.0))
        self.worldkit("pack", "u", "-o", "signed")
        self.worldkit("unpack", "signed", "-o", "u", "--force")
        self.assertIn("[-0.0, ", self.json.read_text())
        self.json.write_text(self.json.read_text().replace("[-0.0, ", "[0, "))
        self.worldkit("pack", "u", "-o", "out")
        self.assertEqual((self.dir / "out").read_bytes(), (self.dir / "signed").read_bytes())

    def test_text_that_is_no_json_is_placed(self):
        self.json.write_bytes(self.text.encode("utf-16"))
        self.assertIn("Save it as UTF-8", self.refusal("pack", "u", "-o", "out"))
        self.json.write_bytes('{\n"Spaß": 1}'.encode("cp1252"))
        self.assertIn("line 2, column 5: this is not UTF-8", self.refusal("pack", "u", "-o", "out"))
        self.json.write_text('{"zones": [\n{},\n]}')
        self.assertIn(ZONES + ": line 3, column 1", self.refusal("pack", "u", "-o", "out"))

    def test_mistakes_are_named_by_their_path(self):
        for change, words in (
                (lambda z: z[3].update(pionts=z[3].pop("points")), "zones[3].pionts: unknown key"),
                (lambda z: z[3].pop("id"), "zones[3].id: this key is missing"),
                (lambda z: z[2]["points"][1].append(5), "zones[2].points[1]: expected 2 values"),
                (lambda z: z[2].update(points=[["1,5", 2]]), "zones[2].points[0][0]: expected a"),
                (lambda z: z[1].update(type=40000), "zones[1].type: expected a whole number"),
                (lambda z: z[1].update(type="4"), "to 32767, without quotes"),
                (lambda z: z[1]["unsafe"][2].update(render=1), "unsafe[2].render: expected true"),
                (lambda z: z[1]["unsafe"][2].update(zone=999), "unsafe[2]: there is no zone 999"),
                (lambda z: z[5].update(id=z[4]["id"]), "zones[5].id: zones[4] has the id"),
                (lambda z: z[5]["points"].clear(), "zones[5].points: a zone needs at least 3")):
            self.edit(change)
            self.assertIn(words, self.refusal("pack", "u", "-o", "out"))

    def test_a_list_without_zones_is_read_back(self):
        self.edit(lambda zones: zones.clear())
        self.worldkit("pack", "u", "-o", "out")
        self.assertEqual(read_zones(read_bundle(self.dir / "out").resources[0].blocks[0]), [])
        self.assertEqual(self.answer("info", "out")["summary"]["zones"], 0)

    def test_a_loose_list_takes_no_second_half(self):
        self.write("a_primary.dat", read_bundle(self.bundle).resources[0].blocks[0])
        self.write("a_secondary.dat", b"of something else")
        self.assertIn("no second half", self.refusal("unpack", "a_secondary.dat", "-o", "loose"))
        self.assertEqual(self.answer("info", "a_primary.dat")["summary"]["zones"], 48)

    def test_every_field_reaches_its_bytes(self):
        def change(zones):
            zones.append({"id": "0xFEDCBA9876543210", "type": -2, "flags": 0x80000001,
                          "points": zones[0]["points"][:3], "gap": "01020304"})
        self.edit(change)
        self.worldkit("pack", "u", "-o", "out")
        data = read_bundle(self.dir / "out").resources[0].blocks[0]
        self.assertEqual(struct.unpack_from("<4sQ4hI", data, 0x20 + 0x30 * 48 + 0x0C),
                         (b"\1\2\3\4", 0xFEDCBA9876543210, -2, 3, 0, 0, 0x80000001))

    def test_the_warnings(self):
        def dent(zones):
            points = zones[0]["points"]
            points[0] = [0.2 * a + 0.8 * b for a, b in zip(points[0], points[2])]
        for change, code in (
                (dent, "zone_concave"), (lambda z: z[0]["points"].reverse(), "zone_reversed"),
                (lambda z: z[0].update(points=z[1]["points"]), "zone_overlap"),
                (lambda z: z[0]["unsafe"][0].update(zone=z[0]["id"]), "zone_links_itself"),
                (lambda z: z[0]["unsafe"][0].update(render=False), "link_flags")):
            self.edit(change)
            self.worldkit("pack", "u", "-o", "out")
            finding, = self.findings("out")
            self.assertEqual((finding["code"], finding["severity"], finding["unit"]),
                             (code, "warning", json.loads(self.text)["zones"][0]["id"]))

    def test_damaged_structures(self):
        clean = self.bundle.read_bytes()
        data = read_bundle(self.bundle).resources[0].blocks[0]
        points, zones, starts, counts = struct.unpack_from("<4I", data)
        links, = struct.unpack_from("<I", data, zones + 8)
        for offset, value in ((0x10, 0x7FFFFFFF), (0x10, 49), (0x10, 47), (0x14, 4), (0x14, 193),
                              (0, 0xFFFFFFF0), (4, 0x10000000), (8, len(data)), (12, 0),
                              (zones, points + 16), (zones + 8, len(data)), (zones + 0x1C, 0xFFFF),
                              (links, zones + 4), (links, zones + 0x30 * 48), (starts, 4),
                              (counts, 0x40003)):
            self.bundle.write_bytes(clean)
            edit_bundle(
                self.bundle,
                lambda b: b.resources[0].patch(
                    offset,
                    struct.pack(
                        "<I",
                        value)))
            for command in (["unpack", "-o", "out"], ["export", "-o", "out.svg"]):
                self.assertRegex(self.refusal(*command, "PVS.BNDL", "--memory-limit", 16),
                                 r"PVS.BNDL: ZoneList 5a4a4cdb, offset 0x\w+: ")
            self.assertEqual(self.findings("PVS.BNDL", status=1)[0]["code"], "damaged")

    def test_zones_that_share_an_id_get_names_of_their_own(self):
        def repeat_id(bundle):
            zones = bundle.resources[0]
            zones.patch(0x20 + 0x30 * 5 + 0x10, zones.blocks[0][0x20 + 0x30 * 4 + 0x10:][:8])
        edit_bundle(self.bundle, repeat_id)
        self.worldkit("export", self.bundle, "-o", "zones.gltf")
        model = read_json(self.dir / "zones.gltf")
        first, second = (mesh["name"] for mesh in model["meshes"][4:6])
        self.assertEqual(second, first + "_twin5")
        self.assertEqual(len({node["name"] for node in model["nodes"]}), len(model["nodes"]))

    def test_check_goes_on_past_the_first_error(self):
        def damage(bundle):
            zones = bundle.resources[0]
            zones.patch(struct.unpack_from("<I", zones.blocks[0])[0], struct.pack("<f", 1e999))
            zones.patch(0x20 + 0x30 * 5 + 0x10, zones.blocks[0][0x20 + 0x30 * 4 + 0x10:][:8])
        edit_bundle(self.bundle, damage)
        self.assertEqual([f["code"] for f in self.findings("PVS.BNDL", status=1)],
                         ["zone_points", "zone_id_repeated"])


if __name__ == "__main__":
    main()
