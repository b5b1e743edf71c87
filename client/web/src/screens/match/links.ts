export const joinHash = (code: string): string => `#join=${code}`;
export const watchHash = (id: string): string => `#watch=${id}`;
export const replayHash = (id: string): string => `#replay=${encodeURIComponent(id)}`;

/** Takes a code as people type it, or the whole link. */
export function tidyCode(typed: string): string {
  return typed
    .replace(/^.*#join=/is, '')
    .replace(/[\s-]/g, '')
    .toUpperCase();
}
