// The same kernels, for blocks of four lanes.
#define MARROW_LANES 4
#include "animate/blend_kernels.cpp"  // NOLINT(bugprone-suspicious-include)
