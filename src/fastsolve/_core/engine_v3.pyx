# The same engine, which setup.py compiles for AVX2 and BMI2 under this name.
include "engine.pyx"
