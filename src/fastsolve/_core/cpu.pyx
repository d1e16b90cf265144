"""Tells which build of the engine to load."""

cdef extern from "cpu.h":
    bint fs_has_v3()


def has_v3():
    return fs_has_v3()
