"""The limits of docs/limits.md: what is within one is read, and what is beyond is refused for that
reason, with little memory. Done first, the work would run into the cap or the timeout."""

import struct

import extremes
import sims3
from support import Case, main

CAP = ("--memory-limit", 32)
MIB = 1 << 20


class Limits(Case):
    def put(self, name, content):
        (self.dir / name).write_bytes(content)
        return name

    def refused(self, cause, *arguments):
        result = self.worldkit(*arguments, *CAP, status=(1, 2))
        self.assertIn(cause, result.stdout + result.stderr)

    def messages(self, name, status):
        return " ".join(finding["message"] for finding in self.findings(name, status=status))

    def model_is_refused(self, cause, name, content):
        if not (self.dir / "city").exists():
            (self.dir / "city").mkdir()
            self.put("city/PVS.BNDL", extremes.bundle_on_one_block(
                [1], extremes.zone_list([extremes.square(0, 0, 10)]), extremes.ZONE_LIST))
        self.refused(cause, "import", self.put(name, content), "--into", "city", "--unit", 0,
                     "-o", "mod")

    def test_an_index_cannot_name_the_same_bytes_over_and_over(self):
        self.put("a.bndl", extremes.bundle_on_one_block(range(5000), bytes(20 * MIB)))
        self.refused("the same blocks over and over", "unpack", "a.bndl", "-o", "out")
        self.put("a.package", extremes.package_on_one_stream(5000, *extremes.refpack_zeros(20000)))
        self.refused("the same bytes over and over", "unpack", "a.package", "-o", "out")

    def test_a_size_that_no_stream_of_its_length_reaches(self):
        self.put("a.bndl", extremes.bundle_on_one_block([1], b"a", size=200 * MIB))
        self.refused("209715200", "unpack", "a.bndl", "-o", "out")
        stream = struct.pack(">HI", 0x90FB, 200 * MIB) + b"\xFC"
        self.put("a.package", extremes.package_on_one_stream(1, 200 * MIB, stream))
        self.assertNotIn("memory", self.worldkit("unpack", "a.package", "-o", "out", *CAP,
                                                 status=2).stderr)

    def test_a_true_size_beyond_the_memory_limit(self):
        self.put("a.package", extremes.package_on_one_stream(1, *extremes.refpack_zeros(100000)))
        self.refused("the limit is 32 MiB", "unpack", "a.package", "-o", "out")
        self.assertFalse((self.dir / "out").exists())

    def test_counts_beyond_the_file(self):
        bundle = bytearray(extremes.bundle_on_one_block([1], b"a"))
        struct.pack_into("<I", bundle, 0x10, 50_000_000)
        self.refused("the end of the file", "list", self.put("PVS.BNDL", bundle))
        package = bytearray(sims3.package([sims3.resource(1, b"a")]))
        struct.pack_into("<I", package, 0x24, 50_000_000)
        self.refused("cannot hold the 50000000 entries", "list", self.put("a.package", package))

    def test_the_corners_of_a_zone(self):
        self.put("most.dat", extremes.zone_list([extremes.star(256)]))
        self.assertEqual(self.messages("most.dat", 0), "")
        self.put("more.dat", extremes.zone_list([extremes.star(32766, 500)] * 2))
        self.refused("at most 256", "check", "more.dat")
        self.refused("at most 256", "export", "more.dat", "-o", "a.glb")

    def test_the_search_for_overlaps_ends_and_says_so(self):
        self.put("heap.dat", extremes.zone_list([extremes.square(0, 0, 100)] * 400))
        found = self.messages("heap.dat", 0)
        self.assertEqual(found.count("overlap by 10000 square metres"), 1000)
        self.assertIn("not all were compared", found)

    def test_resources_out_of_order_are_found(self):
        count = 30000
        self.put("a.bndl", extremes.bundle_on_one_block(range(count, 0, -1), b"a"))
        self.put("b.bndl", extremes.bundle_on_one_block(range(1, count), b"a"))
        changes = self.answer("diff", "a.bndl", "b.bndl", status=1)["changes"]
        self.assertEqual([f"{count:08x}" in change["message"] for change in changes], [True])

    def test_many_instance_lists_in_one_bundle(self):
        self.put("a.bndl", extremes.bundle_on_one_block(range(1000), bytes(32), 0x23))
        self.refused("expected version 1", "export", "a.bndl", "-o", "a.glb")
        self.put("b.bndl", extremes.bundle_on_one_block(range(30000), bytes(32), 0x23))
        self.refused("at most 1000", "export", "b.bndl", "-o", "a.glb")

    def test_a_heap_of_zones_on_a_map(self):
        for count in 250, 30000:
            self.put(f"{count}.dat", extremes.zone_list([extremes.square(0, 0, 100)] * count))
        self.worldkit("export", "250.dat", "-o", "a.png", "--width=200")
        self.assertRegex(self.refusal("export", "30000.dat", "-o", "b.png"), "30000.dat: .*svg")

    def test_a_sims3pack_manifest(self):
        self.put("many.Sims3Pack", sims3.sims3pack([("a", b"")] * 10001))
        self.refused("10,000 members", "list", "many.Sims3Pack")
        self.put("deep.Sims3Pack", sims3.sims3pack([], encode=lambda _: b"<a>" * 65))
        self.refused("nested too deeply", "list", "deep.Sims3Pack")

    def test_the_grids_of_a_town(self):
        routing = sims3.routing({(4, 4): 0x50}, [])
        paint = struct.pack("<2H5I", 0x300, 0xA5FF, 60000, 60000, 16, 16, 0)
        heights = struct.pack("<2I2fI", 16386, 16386, 0.01, 1, 1)
        self.put("a.world", sims3.package([sims3.resource(0x05CD4BB3, routing),
                                           sims3.resource(0x2AD195F2, heights),
                                           sims3.resource(0x05DA8AF6, paint)]))
        found = self.worldkit("check", "a.world", *CAP).stdout
        self.assertIn("2 to 16385 samples", found)
        self.assertIn("more than 65536 tiles", found)

    def test_json_that_is_deep_or_wide(self):
        (self.dir / "folder").mkdir()
        for cause, text in (("maximum parsing depth", b"[" * 2049),
                            ("the limit is 32 MiB", b"[" + b"{}," * 200000 + b"{}]")):
            self.put("folder/manifest.json", text)
            self.refused(cause, "pack", "folder", "-o", "out")

    def test_models(self):
        self.model_is_refused("2000", "a.obj", b"v 0 0 0\nf" + b" 1" * 2001)
        document = {"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3",
                                   "count": 1 << 30}]}
        self.model_is_refused("the end of its view", "a.glb", extremes.glb(document, bytes(36)))
        self.model_is_refused("its own ancestor", "b.glb", extremes.glb(
            {"scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"children": [0]}]}, b""))


if __name__ == "__main__":
    main()
