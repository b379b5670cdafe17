"""Makes zip and tar archives in memory."""

import io
import tarfile
import zipfile
from functools import partial


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def tarred(files, compression="", **settings):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}", **settings) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


PACKERS = {
    "zip": zipped,
    "stored zip": partial(zipped, method=zipfile.ZIP_STORED),
    "bzip2 zip": partial(zipped, method=zipfile.ZIP_BZIP2),
    "LZMA zip": partial(zipped, method=zipfile.ZIP_LZMA),
    "tar": tarred,
    "GNU tar": partial(tarred, format=tarfile.GNU_FORMAT),
    "tar.gz": partial(tarred, compression="gz"),
    "tar.bz2": partial(tarred, compression="bz2"),
    "tar.xz": partial(tarred, compression="xz"),
}
