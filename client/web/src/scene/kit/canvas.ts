// A canvas and its renderer, as the yard and the flights each have one.
import { WebGLRenderer } from 'three';
import type { RenderStats } from '../view';

const SOFTWARE_RENDERERS = /SwiftShader|llvmpipe|Basic Render Driver/;

/** What a quality setting comes to. */
export interface Detail {
  maxPixels: number;
  shadowTexels: number;
  cheap: boolean;
}

export class Canvas {
  readonly renderer: WebGLRenderer;

  /**
   * Throws when there is no WebGL. `freeAll` frees whatever has been drawn. It is also called when the context is lost,
   * since the restored one would refuse the old handles.
   */
  constructor(
    private readonly element: HTMLCanvasElement,
    look: { antialias: boolean; alpha?: boolean },
    private readonly freeAll: () => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas: element, ...look });
    // A picture takes several passes, and the count is of them all.
    this.renderer.info.autoReset = false;
    // Reading each shader's log holds up the first picture. WebGL still warns of a shader that does not link.
    this.renderer.debug.checkShaderErrors = false;
    element.addEventListener('webglcontextlost', freeAll);
  }

  get isLost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  /** Whether the browser has no graphics card to draw with. */
  get isSoftware(): boolean {
    const context = this.renderer.getContext();
    const names = context.getExtension('WEBGL_debug_renderer_info');
    return SOFTWARE_RENDERERS.test(String(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER)));
  }

  /** Sizes the drawing buffer to the element, with at most `maxPixels`, and gives the element's size in CSS pixels. */
  beginPicture(maxPixels: number): { width: number; height: number } {
    const { element, renderer } = this;
    const width = Math.max(1, element.clientWidth);
    const height = Math.max(1, element.clientHeight);
    const scale = Math.min(devicePixelRatio, Math.sqrt(maxPixels / (width * height)));
    const across = Math.ceil(width * scale);
    const down = Math.ceil(height * scale);
    if (element.width !== across || element.height !== down) {
      renderer.setSize(across, down, false);
    }
    renderer.info.reset();
    return { width, height };
  }

  stats(): RenderStats {
    const { render, memory, programs } = this.renderer.info;
    return {
      drawCalls: render.calls,
      geometries: memory.geometries,
      textures: memory.textures,
      programs: programs?.length ?? 0,
    };
  }

  dispose(): void {
    this.element.removeEventListener('webglcontextlost', this.freeAll);
    this.freeAll();
    this.renderer.dispose();
  }
}
