/**
 * Vanilla's half-width is the float 0.3, a hair more than the double that prismarine-physics uses. A body stopped
 * against a wall therefore overlaps it in the server's eyes, and is pulled back in mid-jump. The library also compares
 * edges exactly, so that rounding can let it slip into a block that it touches. A half-width that is a little wider and
 * exact in binary cures both.
 */
export const SAFE_HALF_WIDTH = 19661 / 65536
