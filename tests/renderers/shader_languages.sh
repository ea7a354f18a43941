#!/usr/bin/env bash
# Checks that the shader for GPU skinning is valid in each dialect of GLSL, and turns into SPIR-V, HLSL and MSL.
# The results stay in the current folder.
# usage: shader_languages.sh GLSLANG SPIRV_CROSS
set -euo pipefail
library=$(sed '1,/R"($/d; /^)";$/,$d' "$(dirname "$0")/../../src/draw/gpu/shader.cpp")

# shader VERSION VERTEX_ID [QUALIFIER QUALIFIER]
shader() {
  cat <<END
#version $1
$library
${3:-} uniform highp usampler2D geometry;
${4:-} uniform highp usampler2D frame;
void main() {
  MarrowVertex vertex = marrow_vertex(geometry, frame, $2);
  gl_Position = vec4(vertex.position, vertex.uv.x) + vertex.light + vertex.dark * float(vertex.texture_index);
}
END
}

shader '330 core' gl_VertexID | "$1" --stdin -S vert
shader '300 es' gl_VertexID | "$1" --stdin -S vert
shader 450 gl_VertexIndex 'layout(binding = 0)' 'layout(binding = 1)' | "$1" --stdin -S vert -V --spirv-val -o skinning.spv
"$2" skinning.spv --hlsl --shader-model 50 --output skinning.hlsl
"$1" -D -V -S vert -e main skinning.hlsl -o from_hlsl.spv
"$2" skinning.spv --msl --output skinning.metal
grep -q 'MarrowVertex marrow_vertex(.*texture2d<uint>' skinning.metal
