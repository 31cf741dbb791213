"""Cleans a render with Open Image Denoise: denoise.py LIBRARY PASSES.npz OUTPUT.npy

It is a program of its own because the library's TBB clashes with Blender's.
"""
import ctypes
import sys

import numpy

CPU, FLOAT3, PIXEL_BYTES = 1, 3, 16

oidn = ctypes.CDLL(sys.argv[1])
oidn.oidnNewDevice.restype = oidn.oidnNewFilter.restype = ctypes.c_void_p
device = ctypes.c_void_p(oidn.oidnNewDevice(CPU))
oidn.oidnCommitDevice(device)
job = ctypes.c_void_p(oidn.oidnNewFilter(device, b"RT"))
passes = dict(numpy.load(sys.argv[2]))
passes["output"] = passes["color"].copy()
for name, pixels in passes.items():
    height, width, _ = pixels.shape
    oidn.oidnSetSharedFilterImage(job, name.encode(), ctypes.c_void_p(pixels.ctypes.data), FLOAT3,
                                  *map(ctypes.c_size_t, (width, height, 0, PIXEL_BYTES, 0)))
oidn.oidnSetFilterBool(job, b"hdr", True)
oidn.oidnCommitFilter(job)
oidn.oidnExecuteFilter(job)
numpy.save(sys.argv[3], passes["output"])
