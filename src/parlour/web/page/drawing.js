// SVG into canvases. Art is drawn once for each size, as on the desktop.

export const BLACK = "#000000", WHITE = "#ffffff";
export const FONT = "system-ui, sans-serif";
export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** As an image, an SVG can run no script and load nothing. It fills whatever it is drawn into, as in Qt. */
export async function picture(svg) {
  if (!svg) return null;
  const named = /<svg[^>]*\sxmlns\s*=/.test(svg) ? svg : svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  const root = new DOMParser().parseFromString(named, "image/svg+xml").documentElement;
  const size = (name) => parseFloat(root.getAttribute(name)) || 100;
  if (!root.hasAttribute("viewBox")) root.setAttribute("viewBox", `0 0 ${size("width")} ${size("height")}`);
  // Firefox draws no picture that lacks a size.
  for (const [name, value] of [["width", 100], ["height", 100], ["preserveAspectRatio", "none"]]) {
    root.setAttribute(name, value);
  }
  const image = new Image();
  const loaded = new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
  });
  image.alt = "";
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
  return loaded;
}

/** A canvas of so many of the page's units, with `scale` pixels to each, that `paint` has painted. */
export function painted(width, height, scale, paint) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((length) => Math.max(1, Math.round(length * scale)));
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  paint(pen);
  return canvas;
}

export const faded = (colour, opacity) => colour + Math.round(opacity * 255).toString(16).padStart(2, "0");

export const snapped = (length, scale) => Math.round(length * scale) / scale;

export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function rounded(pen, [x, y, width, height], radius) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
}

export function gradient(pen, top, bottom, stops) {
  const result = pen.createLinearGradient(0, top, 0, bottom);
  for (const [share, colour] of stops) result.addColorStop(share, colour);
  return result;
}

/** A canvas that fills `parent`, and calls `resized` with its size whenever it has to be painted anew. */
export class Sheet {
  constructor(parent, resized) {
    this.canvas = parent.appendChild(document.createElement("canvas"));
    this.pen = this.canvas.getContext("2d");
    this.fit = () => {
      const { width, height } = this.canvas.getBoundingClientRect(), scale = devicePixelRatio;
      [this.canvas.width, this.canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
      this.pen.scale(scale, scale);
      if (width && height) resized(this.canvas.width / scale, this.canvas.height / scale, scale);
    };
    this.observer = new ResizeObserver(this.fit);
    this.observer.observe(this.canvas);
    darkScheme.addEventListener("change", this.fit);
  }

  clear() {
    this.pen.clearRect(0, 0, this.canvas.width / devicePixelRatio, this.canvas.height / devicePixelRatio);
    return this.pen;
  }

  close() {
    this.observer.disconnect();
    darkScheme.removeEventListener("change", this.fit);
  }
}
