/* This script draws the flame graph. It skips boxes too narrow to see, so its cost does not grow with the tree. */
/* global data, tree, state, update, onUpdate, regionOf, duration, share, element, colour */

(() => {
  const ROW = 21;
  const MOST_ROWS = 200;
  const canvas = /** @type {HTMLCanvasElement} */ (element("flame"));
  const unzoom = /** @type {HTMLButtonElement} */ (element("unzoom"));
  /** @typedef {{path: number, x: number, width: number, row: number}} Box */
  /** @type {Box[]} */
  let boxes = [];
  /** @type {Box[]} Where children too narrow to draw lie. They come last, since paths are sorted by time. */
  let crowds = [];
  let zoomed = tree.root;

  /** @param {number} width */
  function layOut(width) {
    boxes = [];
    crowds = [];
    const hasOwnRow = zoomed !== tree.root;
    /** @type {Box[]} */
    const waiting = [{ path: zoomed, x: 0, width, row: hasOwnRow ? 0 : -1 }];
    for (let box = waiting.pop(); box; box = waiting.pop()) {
      if (box.row >= 0) boxes.push(box);
      const children = tree.children[box.path];
      // Threads' slowest totals may add up to more than their parent's.
      const whole = Math.max(data.sum[box.path] ?? 0, children.reduce((sum, child) => sum + data.sum[child], 0));
      let x = box.x;
      let crowded = 0;
      for (const child of box.row + 1 < MOST_ROWS && whole ? children : []) {
        const part = (box.width * data.sum[child]) / whole;
        if (part >= 0.5) waiting.push({ path: child, x, width: part, row: box.row + 1 });
        else crowded += part;
        x += part;
      }
      if (crowded >= 1) crowds.push({ path: box.path, x: x - crowded, width: crowded, row: box.row + 1 });
    }
  }

  /** @param {number} path */
  function describe(path) {
    element("flame-status").textContent = path === tree.root ? "" :
      `${regionOf(path).name}: ${duration(data.mean[path])}, ${share(path)}; self ${duration(data.self[path])}`;
  }

  function draw() {
    const width = canvas.clientWidth;
    layOut(width);
    const height = ROW * [...boxes, ...crowds].reduce((most, box) => Math.max(most, box.row + 1), 1);
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    canvas.style.height = `${height}px`;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const [ink, dull, lightness] = ["--ink", "--line", "--flame-lightness"].map(colour);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.strokeStyle = ink;
    pen.lineWidth = 2;
    pen.fillStyle = dull;
    for (const crowd of crowds) pen.fillRect(crowd.x, crowd.row * ROW, crowd.width, ROW - 1);
    for (const { path, x, width: part, row } of boxes) {
      const region = regionOf(path);
      const hue = data.kinds[region.kind].hue + ((data.region[path] * 7) % 24);
      pen.fillStyle = state.matches && !state.matches[data.region[path]] ? dull : `hsl(${hue} 70% ${lightness})`;
      pen.fillRect(x, row * ROW, Math.max(part - 1, 0.5), ROW - 1);
      if (path === state.chosen) pen.strokeRect(x + 1, row * ROW + 1, Math.max(part - 3, 1), ROW - 3);
      if (part < 28) continue;
      pen.save();
      pen.beginPath();
      pen.rect(x, row * ROW, part - 5, ROW);
      pen.clip();
      pen.fillStyle = ink;
      pen.fillText(region.name.slice(0, 300), x + 6, row * ROW + 14);
      pen.restore();
    }
    unzoom.disabled = zoomed === tree.root;
    describe(state.chosen);
  }

  /** @param {MouseEvent} event */
  function pathUnder(event) {
    const row = Math.floor(event.offsetY / ROW);
    return boxes.find((box) => box.row === row && event.offsetX >= box.x && event.offsetX < box.x + box.width)?.path;
  }

  /**
   * @param {number} path
   * @param {number} [chosen]
   */
  function zoom(path, chosen = path) {
    zoomed = path;
    update({ chosen: chosen === tree.root ? state.chosen : chosen });
  }

  /** @param {string} key */
  function neighbour(key) {
    const above = tree.parent[state.chosen];
    const siblings = tree.children[above];
    const position = siblings.indexOf(state.chosen);
    if (key === "ArrowUp") return above === tree.root ? undefined : above;
    if (key === "ArrowDown") return tree.children[state.chosen][0];
    return siblings[position + (key === "ArrowRight" ? 1 : -1)];
  }

  canvas.addEventListener("keydown", (event) => {
    if (state.chosen === tree.root) return;
    if (event.key === "Enter") zoom(state.chosen);
    else if (event.key === "Escape") zoom(tree.parent[zoomed], state.chosen);
    else if (event.key.startsWith("Arrow")) {
      const next = neighbour(event.key) ?? state.chosen;
      const isLeaving = state.chosen === zoomed && event.key !== "ArrowDown";
      zoom(isLeaving ? next : zoomed, next);
    } else return;
    event.preventDefault();
  });
  canvas.addEventListener("click", (event) => {
    const path = pathUnder(event);
    if (path !== undefined) zoom(path === zoomed ? tree.parent[path] : path, path);
  });
  canvas.addEventListener("mousemove", (event) => describe(pathUnder(event) ?? state.chosen));
  unzoom.addEventListener("click", () => {
    zoom(tree.root);
    canvas.focus();
  });
  addEventListener("resize", draw);
  onUpdate(draw);
})();
