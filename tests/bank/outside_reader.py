"""repak opens Lux's pak of a mod, and Lux opens repak's. `.ci/paks` runs this as `LUX MOD_FOLDER`."""

import json
import subprocess
import sys
from pathlib import Path

import repak

command, mod = sys.argv[1], Path(sys.argv[2])
pak = mod.with_name("mod_P.pak")
files = {path.relative_to(mod).as_posix(): path.read_bytes() for path in mod.rglob("*") if path.is_file()}


def bank(*args, code=0):
    run = subprocess.run([command, "bank", *args, "--json"], capture_output=True, text=True, check=False)
    assert run.returncode == code, run
    return [json.loads(line) for line in run.stdout.splitlines()], run.stderr


def write(builder, version, mount_point="../../../"):
    with builder.writer(pak, version=version, mount_point=mount_point) as writer:
        for name, contents in files.items():
            # repak cannot read its own record of an empty file that it was asked to compress.
            writer.write_file(f"../../../{name}".removeprefix(mount_point), contents, compress=bool(contents))


bank("pack", mod, pak)
with repak.PakBuilder().reader(pak) as reader:
    assert (reader.version, reader.mount_point) == (repak.Version.V4, "../../../")
    assert {name: reader.get(name) for name in reader.entries()} == files
print(f"repak reads all {len(files)} files of Lux's pak")

# `unchanged` means that Lux unpacked every byte of a bank and its .awb as the folder has them.
expected, _ = bank("check", mod, "--original", mod)
assert [line["finding"] for line in expected].count("unchanged") == 2
plain = repak.PakBuilder()
zlib = repak.PakBuilder().compression([repak.Compression.ZLIB])
for builder, compression in [(plain, []), (zlib, [repak.Compression.ZLIB])]:
    for version in [repak.Version.V3, repak.Version.V4]:
        for mount_point in ["../../../", "../../../SoulcaliburVI/Content/"]:
            write(builder, version, mount_point)
            with plain.reader(pak) as reader:
                assert reader.used_compression() == compression
            assert bank("check", pak, "--original", mod)[0] == expected
            assert bank("check", mod, "--original", pak)[0] == expected
print("Lux reads repak's paks of versions 3 and 4, plain and with zlib")

for name, number in [("V5", 5), ("V7", 7), ("V8A", 8), ("V8B", 8), ("V9", 9), ("V11", 11)]:
    write(plain, getattr(repak.Version, name))
    assert f"version {number}," in bank("check", pak, code=2)[1]
print("Lux refuses newer paks by their version")
