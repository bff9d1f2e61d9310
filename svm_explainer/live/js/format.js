// Numbers as text. The styles are described at `text` in live/expression.py.

/** @type {(value: number, digits: number) => string} */
const exponential = (value, digits) => value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");

/**
 * @param {number} size not negative
 * @param {string} style
 */
function unsigned(size, style) {
  const digits = parseInt(style);
  if (size === Infinity) return "∞";
  if (style === "%") return `${Number((100 * size).toFixed(1))}%`;
  if (style.endsWith("f") && size < 1e7) return size.toFixed(digits);
  if (size === 0) return "0";
  if (style === "e") return exponential(size, 1);
  if (size < 1e-4 || size >= 1e7) return exponential(size, digits || 3);
  return String(
    size >= 10 ** (digits || 3) ? Math.round(size) : Number(size.toPrecision(digits || 3)),
  );
}

/**
 * @param {number | string} value
 * @param {string} style
 */
export function format(value, style) {
  if (typeof value === "string") return value;
  if (Number.isNaN(value)) return "–";
  const shown = unsigned(Math.abs(value), style.replace("+", "")).replace("-", "−");
  const negative = value < 0 && /[1-9∞]/.test(shown);
  if (style.startsWith("+")) return `${negative ? " − " : " + "}${shown}`;
  return negative ? `−${shown}` : shown;
}
