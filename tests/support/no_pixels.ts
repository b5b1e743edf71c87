/** A page script for tests that look at no picture: all runs as usual, but WebGL's draw calls, slow in software, do nothing. */
export const NO_PIXELS = `
  for (const call of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }`;
