// Decodes images to the very bytes that their files hold.
import type { Pixels } from "./page.js";
import type { SourceFile } from "./sources.js";

export const canDecode = typeof createImageBitmap === "function";

/**
 * By default a browser applies a file's colour profile and premultiplies its alpha, and a 2D canvas loses the colour of
 * faint pixels. Any of those would spoil a page that is already premultiplied, so pixels are read through WebGL.
 */
export class Decoder {
  #gl: WebGL2RenderingContext | null = null;

  async decode({ name, bytes }: SourceFile): Promise<Pixels> {
    const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    const bitmap = await createImageBitmap(new Blob([bytes]), options).catch((cause: unknown) => {
      throw new Error(`${name}: it is not an image that this browser can decode`, { cause });
    });
    try {
      return this.#read(bitmap, name);
    } finally {
      bitmap.close();
    }
  }

  /** A browser allows few contexts, and drops the oldest, which may be the game's. */
  close(): void {
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #read(bitmap: ImageBitmap, name: string): Pixels {
    const { width, height } = bitmap;
    this.#gl ??= (
      typeof document === "undefined" ? new OffscreenCanvas(1, 1) : document.createElement("canvas")
    ).getContext("webgl2") as WebGL2RenderingContext | null;
    const gl = this.#gl;
    if (gl === null) throw new Error(`${name}: this browser has no WebGL 2`);
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    if (Math.max(width, height) > limit)
      throw new Error(`${name}: this device's textures are at most ${limit} pixels wide`);

    const texture = gl.createTexture();
    const framebuffer = gl.createFramebuffer();
    const data = new Uint8Array(4 * width * height);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
    if (gl.getError() !== gl.NO_ERROR) throw new Error(`${name}: WebGL could not read it`);
    return { width, height, data };
  }
}
