"""The containers of Burnout Paradise: listing, unpacking, packing and damage."""

import hashlib
import os
import resource
import shutil
import struct
import zlib

from bundles import PC, PS3, Bundle, Resource, edit_bundle, read_bundle
from support import Case, corpus, edit_json, main, read_json


def real_files():
    folder = corpus("real/paradise")
    return [(folder / name, facts)
            for name, facts in read_json(folder / "expected.json")["files"].items()]


def small_bundle(platform=PC, flags=7):
    return Bundle(platform, [Resource(1, 0x40, [b"x\x01 looks like zlib", b"", b""]),
                             Resource(2, 0x7777, [bytes(range(64)), b"body" * 40, b"video"])],
                  flags)


class RealFiles(Case):
    def payload_hash(self, path):
        shutil.rmtree(self.dir / "raw", ignore_errors=True)
        self.worldkit("unpack", path, "--raw", "-o", "raw")
        resources = read_json(self.dir / "raw/manifest.json")["resources"]
        blocks = ((self.dir / "raw" / name).read_bytes() for r in resources for name in r["files"])
        return hashlib.sha256(b"".join(blocks)).hexdigest()

    def test_each_lists_and_has_the_right_payload(self):
        for path, facts in real_files():
            self.assertEqual(len(self.answer("list", path)["resources"]), facts["resources"])
            self.assertEqual(self.answer("info", path)["platform"],
                             facts.get("variant", facts["platform"]))
            self.assertEqual(self.payload_hash(path), facts["payload_sha256"])
            self.assertEqual(self.findings(path, severities=("error",)), [])

    def test_each_comes_back_without_the_original(self):
        for number, (path, facts) in enumerate(real_files()):
            for mode in ([], ["--raw"]):
                folder = f"u{number}{len(mode)}"
                self.worldkit("unpack", self.copy(path, "input"), "-o", folder, *mode)
                (self.dir / "input").unlink()
                self.worldkit("pack", folder, "-o", "again")
                self.assertEqual((self.dir / "again").read_bytes(), path.read_bytes())
            self.worldkit("pack", f"u{number}0", "--recompress", "-o", "fresh")
            self.assertEqual(self.payload_hash("fresh"), facts["payload_sha256"])

    def test_the_writer_lays_each_out_as_retail_does(self):
        """A changed leftover byte makes `pack` write the file anew, and nothing else may move."""
        for number, (path, _) in enumerate(real_files()):
            self.worldkit("unpack", path, "-o", number)

            def change(manifest):
                first = manifest["resources"][0]
                first["kept"] = "ee" + first.get("kept", "00" * 28)[2:]
            edit_json(self.dir / f"{number}/manifest.json", change)
            self.worldkit("pack", number, "-o", "out")
            pairs = zip((self.dir / "out").read_bytes(), path.read_bytes(), strict=True)
            self.assertEqual([new for new, old in pairs if new != old], [0xEE])

    def test_debug_names_are_listed(self):
        for name in ("PVS.BNDL", "PVS_X360_PROTOTYPE.BNDL"):
            first = self.answer("list", corpus("real/paradise") / name)["resources"][0]
            self.assertEqual((first["id"], first["type"], first["name"]),
                             ("5a4a4cdb", "ZoneList", "newgrid"))

    def test_two_edits_in_turn_both_stay_and_nothing_else_changes(self):
        path = corpus("real/paradise/WHE_00218650_GR.BNDL")
        for folder, source, model in (("a", path, "71b01d21"), ("b", "a.bndl", "7937044f")):
            self.worldkit("unpack", source, "-o", folder)
            edit_json(self.dir / f"{folder}/Model/{model}.json", lambda m: m.update(flags=9))
            self.worldkit("pack", folder, "-o", folder + ".bndl")
        for old, new in zip(read_bundle(path).resources, read_bundle(self.dir / "b.bndl").resources,
                            strict=True):
            if old.type == 0x2A:
                old.patch(0x11, b"\x09")
                old.stored = new.stored
            self.assertEqual(new, old)


class OtherTools(Case):
    def test_any_layout_comes_back_and_keeps_its_tail_after_an_edit(self):
        for number, bundle in enumerate([small_bundle(), small_bundle(PS3), small_bundle(flags=6)]):
            original = bundle.to_bytes(alignments=(1, 16, 16)) + b"signed by a tool"
            self.worldkit("unpack", self.write("in", original), "-o", number)
            self.worldkit("pack", number, "-o", "out")
            self.assertEqual((self.dir / "out").read_bytes(), original)

            self.write(f"{number}/Unknown/00000002.1.bin", b"edited")
            self.worldkit("pack", number, "-o", "out")
            bundle.resources[1].blocks[1] = b"edited"
            self.assertEqual([r.blocks for r in read_bundle(self.dir / "out").resources],
                             [r.blocks for r in bundle.resources])
            self.assertTrue((self.dir / "out").read_bytes().endswith(b"signed by a tool"))

    def test_stored_data_that_is_a_zlib_stream_is_not_inflated(self):
        stream = zlib.compress(b"inside", 1)
        bundle = Bundle(PC, [Resource(1, 0x40, [stream, b"", b""])], flags=6)
        self.worldkit("unpack", self.write("in", bundle.to_bytes()), "-o", "u")
        self.assertEqual((self.dir / "u/RawFile/00000001.0.bin").read_bytes(), stream)

    def test_an_import_table_at_the_start_of_its_block_stays_there(self):
        block = struct.pack("<QII", 7, 16, 0) + b"\xff" * 32
        bundle = Bundle(PC, [Resource(1, 0x777, [block, b"", b""], import_count=1, import_hash=7)])
        path = self.write("a.BNDL", bundle.to_bytes())
        self.worldkit("unpack", path, "-o", "u")
        self.worldkit("pack", "u", "--recompress", "-o", "b.BNDL")
        packed = read_bundle(self.dir / "b.BNDL").resources[0]
        self.assertEqual((packed.blocks[0], packed.import_offset), (block, 0))

    def test_known_damage_is_read_past_reported_and_cured(self):
        def damage(bundle):
            zones = bundle.resources[0]
            zones.stored[0] += b"\0"
            zones.log_alignments = (0, 0, 0)
        self.worldkit("sample", "demo", "--game", "paradise")
        path = self.copy(self.dir / "demo/paradise/PVS.BNDL", "PVS.BNDL")
        edit_bundle(path, damage)
        self.assertEqual(self.answer("info", path)["summary"]["zones"], 48)
        self.assertEqual({f["code"] for f in self.findings(path, status=1)},
                         {"stored_size", "alignment_lost"})
        self.worldkit("unpack", path, "-o", "u")
        self.assertIn("finds 2 errors", self.worldkit("pack", "u", "-o", "uncured").stderr)
        edit_json(self.dir / "u/manifest.json",
                  lambda m: m["resources"][0].update(alignments=[16, 1, 1]))
        self.worldkit("pack", "u", "--recompress", "-o", "cured")
        self.assertEqual(self.findings("cured"), [])

    def test_an_id_of_64_bits_is_hex_in_quotes_in_either_case(self):
        bundle = Bundle(PC, [Resource(0xFEDCBA9876543211, 0x40, [b"data", b"", b""])])
        self.worldkit("unpack", self.write("in", bundle.to_bytes()), "-o", "u")
        manifest = self.dir / "u/manifest.json"
        for listed in (self.answer("list", "in"), read_json(manifest)):
            self.assertEqual(listed["resources"][0]["id"], "fedcba9876543211")
        for spelling in ("FEDCBA9876543211", "0XFedcba9876543211"):
            edit_json(manifest, lambda m: m["resources"][0].update(id=spelling))
            self.worldkit("pack", "u", "-o", "out")
            self.assertEqual((self.dir / "out").read_bytes(), bundle.to_bytes())
        edit_json(manifest, lambda m: m["resources"][0].update(id=1234))
        self.assertIn("hexadecimal digits in quotes", self.refusal("pack", "u", "-o", "out"))

    def test_the_index_rules(self):
        bundle = small_bundle(flags=15)
        bundle.names = b'<Resource id="00000001" type="x" name="a&amp;b\x1b"/>'
        bundle.resources += [Resource(2, 0x40, [b"twin", b"", b""]),
                             Resource(0, 0x40, [b"late", b"", b""], import_hash=5)]
        path = self.write("in", bundle.to_bytes())
        self.assertEqual({f["code"] for f in self.findings(path, status=1)},
                         {"id_repeated", "ids_unsorted", "import_hash", "name_hash"})
        self.assertEqual(self.answer("list", path)["resources"][0]["name"], "a&b\x1b")
        self.assertIn("a&b\\x1b", self.worldkit("list", path).stdout)

        data = bytearray(small_bundle().to_bytes())
        struct.pack_into("<I", data, 0x70 + 0x28, 0)
        self.assertIn("blocks_overlap",
                      {f["code"] for f in self.findings(self.write("in", data), status=1)})
        self.write("in", small_bundle().to_bytes(alignments=(16, 16, 16)))
        self.assertEqual([f["code"] for f in self.findings("in")], ["bundle_layout"])

    def test_prototypes_of_each_platform_and_version(self):
        """Written here from the format's description: one resource with an import and a body."""
        for platform, memories, body, version in ((1, 4, 1, 3), (2, 5, 2, 4), (3, 6, 4, 5)):
            order, first, second = "<" if platform == 1 else ">", b"sixteen bytes!!!", b"pixels"

            def pairs(system, graphics, alignment):
                values = [system] + [graphics if m == body else 0 for m in range(1, memories)]
                return b"".join(struct.pack(order + "2I", v, alignment if v else 1) for v in values)
            data = (b"bndl" + struct.pack(order + "2I", version, 1) + pairs(0x210, 6, 16)
                    + bytes(4 * memories) + struct.pack(order + "5I", 0x80, 0x90, 0x180, 0x200,
                                                        platform)).ljust(0x80, b"\0")
            data += struct.pack(order + "Q8x3I", 77, 0, 0x180, 0x40) + pairs(16, 6, 16)
            data = (data + pairs(0x200, 0, 1)).ljust(0x180, b"\0")
            data = (data + struct.pack(order + "2IQI", 1, 0, 0xABC, 4)).ljust(0x200, b"\0")
            self.worldkit("unpack", self.write("in", data + first + second), "-o", platform)
            self.write(f"{platform}/RawFile/0000004d.1.bin", b"repainted")
            self.worldkit("pack", platform, "-o", "out")
            self.worldkit("unpack", "out", "-o", f"again{platform}")

            manifest = read_json(self.dir / f"again{platform}/manifest.json")
            only, = manifest["resources"]
            self.assertEqual((manifest["version"], only["imports"]),
                             (version, [{"id": "00000abc", "slot": 4}]))
            self.assertEqual([(self.dir / f"again{platform}" / name).read_bytes()
                              for name in only["files"]], [first, b"repainted"])


class BadInput(Case):
    def assert_refused(self, data, words):
        self.write("BAD.BNDL", data)
        message = self.refusal("unpack", "BAD.BNDL", "-o", "out", "--memory-limit", 16)
        self.assertRegex(message, "BAD.BNDL: .*" + words)
        self.assertEqual(self.findings("BAD.BNDL", status=1)[0]["file"], "BAD.BNDL")

    def test_a_cut_file(self):
        data = small_bundle().to_bytes()
        for length in (4, 0x2F, 0x30, 0x71, 0xB5, len(data) - 20, len(data) - 1):
            self.assert_refused(data[:length], "offset 0x.*cut short")

    def test_lies_in_the_index(self):
        for offset, value, words in ((0x10, 0x3FFFFFF, "table of resources"),
                                     (0x40, 0x0FFFFFFF, "cannot hold"), (0x40, 3, "more than"),
                                     (0x40, 100, "not the 100"), (0x58, 0xFFFFFF00, "passes"),
                                     (0x6C, 0xFFFF, "imports"), (0x08, 7, "platform")):
            data = bytearray(small_bundle().to_bytes())
            struct.pack_into("<I", data, offset, value)
            self.assert_refused(data, words)

    def test_a_bad_checksum(self):
        bundle = small_bundle()
        bundle.resources[0].stored[0] = zlib.compress(bundle.resources[0].blocks[0])[:-1] + b"?"
        self.assert_refused(bundle.to_bytes(), "RawFile 00000001: .*checksum")

    def test_later_games_are_named(self):
        self.write("in", b"bnd2\3\0\0\0\1\0\0\0" + bytes(100))
        self.assertIn("Need for Speed", self.refusal("check", "in"))

    def test_a_manifest_cannot_reach_outside(self):
        self.worldkit("unpack", self.write("in", small_bundle().to_bytes()), "-o", "u")
        for path in ("../in", str(self.dir / "in"), "RawFile/../../in", "C:\\in"):
            edit_json(
                self.dir / "u/manifest.json",
                lambda m: m["resources"][0].update(
                    files=[path]))
            self.assertIn("not a path inside", self.refusal("pack", "u", "-o", "out"))

    def test_a_later_format_version_is_named(self):
        self.write("u/manifest.json", b'{"format_version": 2, "game": "paradise"}')
        self.assertIn("Upgrade", self.refusal("pack", "u", "-o", "out"))


class NothingIsLost(Case):
    def setUp(self):
        super().setUp()
        self.original = small_bundle().to_bytes()
        self.worldkit("unpack", self.write("in", self.original), "-o", "u")

    def test_edits_are_not_unpacked_over(self):
        self.assertIn("not empty", self.refusal("unpack", "in", "-o", "u"))
        self.worldkit("unpack", "in", "-o", "u", "--force")

    def test_an_input_is_not_replaced(self):
        os.link(self.dir / "u/original.bin", self.dir / "link")
        for target in ("u/manifest.json", "u/../u/original.bin", "link"):
            self.assertIn("is an input", self.refusal("pack", "u", "-o", target))

    def test_in_place_keeps_every_backup(self):
        self.write("u/RawFile/00000001.0.bin", b"edited")
        for _ in range(2):
            self.worldkit("pack", "u", "-o", "in", "--in-place")
        self.assertEqual((self.dir / "in.bak").read_bytes(), self.original)
        self.assertEqual((self.dir / "in.2.bak").read_bytes(), (self.dir / "in").read_bytes())

    def test_a_full_disk_leaves_all_as_it_was(self):
        def fill():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
        self.assertIn("cannot be written", self.refusal("pack", "u", "-o", "in", preexec_fn=fill))
        self.refusal("unpack", "in", "-o", "new/folder", preexec_fn=fill)
        self.assertEqual((self.dir / "in").read_bytes(), self.original)

    def test_a_folder_packs_without_its_stored_copy(self):
        (self.dir / "u/original.bin").unlink()
        self.assertIn("original.bin", self.worldkit("pack", "u", "-o", "out").stderr)
        self.assertEqual([r.blocks for r in read_bundle(self.dir / "out").resources],
                         [r.blocks for r in small_bundle().resources])


if __name__ == "__main__":
    main()
