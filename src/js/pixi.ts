// Draws a world inside a PixiJS 8 scene.
import {
  type Bounds,
  Buffer,
  BufferImageSource,
  BufferUsage,
  type ContainerOptions,
  type DestroyOptions,
  Geometry,
  GlProgram,
  Matrix,
  type PointData,
  RenderContainer,
  type Renderer,
  RendererType,
  Shader,
  State,
  Texture,
  type TextureSource,
  UniformGroup,
  type WebGLRenderer,
  color32BitToUniform,
} from "pixi.js";
import { DrawList, type ViewOptions } from "./draw_list.js";
import { type Page, PageTextures, type Pixels } from "./page.js";
import type { World } from "./world.js";

export interface WorldViewOptions extends ContainerOptions {
  /** Make it with `yDown`, as Pixi's scenes are. */
  world: World;
  view?: ViewOptions;
  /** Your own texture for a page, such as one from `Assets`. By default, one is made of the page's pixels. */
  textures?: (page: Page) => Texture | undefined;
}

const vertex = `
in vec2 aPosition;
in vec2 aUV;
in vec4 aLight;
in vec4 aDark;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
out vec2 vUV;
out vec4 vLight;
out vec3 vDark;

void main() {
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
  vUV = aUV;
  // Pixi's textures are premultiplied. The dark colour's alpha tells whether the vertex's colours are too.
  vec4 tint = uWorldColorAlpha * uColor * vec4(vec3(mix(aLight.a, 1.0, aDark.a)), 1.0);
  vLight = aLight * tint;
  vDark = aDark.rgb * tint.rgb;
}`;

const fragment = `
in vec2 vUV;
in vec4 vLight;
in vec3 vDark;
uniform sampler2D uTexture;
out vec4 finalColor;

void main() {
  vec4 texel = texture(uTexture, vUV);
  finalColor = texel * vLight + vec4((texel.a - texel.rgb) * vDark, 0.0);
}`;

const blendModes = { normal: "normal", additive: "add", multiply: "multiply", screen: "screen" } as const;

function sourceOf(page: Page, { width, height, data }: Pixels): TextureSource {
  return new BufferImageSource({
    label: page.name,
    resource: data,
    width,
    height,
    format: "rgba8unorm",
    alphaMode: "premultiplied-alpha",
    minFilter: page.minify.startsWith("nearest") ? "nearest" : "linear",
    magFilter: page.magnify.startsWith("nearest") ? "nearest" : "linear",
    mipmapFilter: page.minify.endsWith("Nearest") ? "nearest" : "linear",
    autoGenerateMipmaps: page.minify.includes("Mipmap"),
    addressModeU: page.repeatX ? "repeat" : "clamp-to-edge",
    addressModeV: page.repeatY ? "repeat" : "clamp-to-edge",
  });
}

/**
 * A display object that shows a world as it is when Pixi renders. It takes Pixi's transform, tint, alpha, masks and
 * filters. Update the world yourself, and dispose of it after the view. It needs Pixi's WebGL renderer, the default.
 */
export class WorldView extends RenderContainer {
  world: World;
  view: ViewOptions;
  readonly #ownTextures: WorldViewOptions["textures"];
  readonly #list = new DrawList({ mergeAdditive: true });
  readonly #state = State.for2d();
  readonly #vertices = new Buffer({ data: new Uint8Array(0), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  readonly #indices = new Buffer({ data: new Uint32Array(0), usage: BufferUsage.INDEX | BufferUsage.COPY_DST });
  readonly #geometry: Geometry;
  readonly #uniforms = new UniformGroup({
    uTransformMatrix: { type: "mat3x3<f32>", value: new Matrix() },
    uColor: { type: "vec4<f32>", value: new Float32Array(4) },
  });
  readonly #shader = new Shader({
    glProgram: GlProgram.from({ name: "marrow", vertex, fragment, preferredFragmentPrecision: "highp" }),
    resources: { uTexture: Texture.EMPTY.source, localUniforms: this.#uniforms },
  });
  readonly #sources = new PageTextures(sourceOf, (source) => {
    source.destroy();
  });

  constructor({ world, view = {}, textures, ...options }: WorldViewOptions) {
    super({ label: "WorldView", ...options });
    this.world = world;
    this.view = view;
    this.#ownTextures = textures;
    const { stride, position, uv, color, dark } = this.#list.layout;
    const buffer = this.#vertices;
    this.#geometry = new Geometry({
      attributes: {
        aPosition: { buffer, stride, offset: position, format: "float32x2" },
        aUV: { buffer, stride, offset: uv, format: "float32x2" },
        aLight: { buffer, stride, offset: color, format: "unorm8x4" },
        aDark: { buffer, stride, offset: dark, format: "unorm8x4" },
      },
      indexBuffer: this.#indices,
    });
    this.addBounds = (bounds: Bounds): void => {
      for (const character of this.world.characters) {
        const box = character.style.visible ? character.bounds() : undefined;
        if (box) bounds.addFrame(box.min.x, box.min.y, box.max.x, box.max.y);
      }
    };
    this.containsPoint = (point: PointData): boolean =>
      this.world.characters.some((each) => each.hit(point) !== undefined);
  }

  /** Pixi keeps bounds until it is told of a change, but a world changes without telling. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }

  override render(renderer: Renderer): void {
    if (renderer.type !== (RendererType.WEBGL as number)) throw new Error("WorldView needs Pixi's WebGL renderer");
    const list = this.#list;
    list.fill(this.world, this.view);
    if (list.batches.length === 0) return;
    this.#vertices.data = list.vertices;
    this.#indices.data = list.indices;

    const { uniforms } = this.#uniforms;
    uniforms.uTransformMatrix = this.groupTransform;
    color32BitToUniform(this.groupColorAlpha, uniforms.uColor, 0);
    this.#uniforms.update();
    const shader = this.#shader;
    shader.groups[100] = renderer.globalUniforms.bindGroup; // Where Pixi's own meshes have it.
    for (const {
      pages: [page],
      blend,
      firstIndex,
      indexCount,
    } of list.batches) {
      if (page === undefined || indexCount === 0) continue;
      shader.resources.uTexture = this.#ownTextures?.(page)?.source ?? this.#sources.of(page);
      this.#state.blendMode = blend === "normal" ? this.groupBlendMode : blendModes[blend];
      (renderer as WebGLRenderer).encoder.draw({
        geometry: this.#geometry,
        shader,
        state: this.#state,
        start: firstIndex,
        size: indexCount,
      });
    }
    shader.resources.uTexture = Texture.EMPTY.source; // A page may go before the next frame.
    ++this._didViewChangeTick; // Outdates the bounds that its parents keep.
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    super.destroy(options);
    this.#shader.destroy();
    this.#geometry.destroy(true);
    this.#sources.clear();
    this.#list.dispose();
  }
}
