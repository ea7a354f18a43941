// The same kernels, for blocks of one lane.
#define MARROW_LANES 1
#include "pose/pose_kernels.cpp"  // NOLINT(bugprone-suspicious-include)
