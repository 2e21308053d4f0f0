/* This script draws the flame graph. It skips boxes too narrow to see, so its cost does not grow with the tree. */
/* global data, tree, state, update, onUpdate, regionOf, figureOf, pathTo, element, make, colour */

(() => {
  element("flame-section").hidden = !data.hasTree;
  if (!data.hasTree) return;
  const ROW = 21;
  const MOST_ROWS = 200;
  const MOST_CRUMBS = 30;
  const canvas = /** @type {HTMLCanvasElement} */ (element("flame"));
  const unzoom = /** @type {HTMLButtonElement} */ (element("unzoom"));
  /** @typedef {{path: number, x: number, width: number, row: number}} Box */
  /** @type {Box[]} */
  let boxes = [];
  /** @type {Box[]} Where children too narrow to draw lie. They come last, since paths are sorted by time. */
  let crowds = [];
  const sum = data.paths.sum;

  /** @param {number} width */
  function layOut(width) {
    boxes = [];
    crowds = [];
    const { zoomed } = state;
    const hasOwnRow = zoomed !== tree.root;
    const onWayToChosen = new Set(pathTo(state.chosen));
    const chosenRow = data.paths.depth[state.chosen] - (hasOwnRow ? data.paths.depth[zoomed] : 0);
    const rows = Math.max(MOST_ROWS, Math.min(chosenRow + 1, 5 * MOST_ROWS));
    /** @type {Box[]} */
    const waiting = [{ path: zoomed, x: 0, width, row: hasOwnRow ? 0 : -1 }];
    for (let box = waiting.pop(); box; box = waiting.pop()) {
      if (box.row >= 0) boxes.push(box);
      const children = tree.children[box.path];
      // Threads' slowest totals may add up to more than their parent's.
      const whole = Math.max(sum[box.path] ?? 0, children.reduce((total, child) => total + sum[child], 0));
      let x = box.x;
      let crowded = 0;
      for (const child of box.row + 1 < rows ? children : []) {
        const part = whole ? (box.width * sum[child]) / whole : 0;
        if (part >= 0.5 || onWayToChosen.has(child)) waiting.push({ path: child, x, width: part, row: box.row + 1 });
        else crowded += part;
        x += part;
      }
      if (crowded >= 1) crowds.push({ path: box.path, x: x - crowded, width: crowded, row: box.row + 1 });
    }
  }

  /** @param {number} path */
  function describe(path) {
    const figures = ["time", "share", "self"].map((name) => `${name} ${figureOf(tree, name, path)}`);
    element("flame-status").textContent = path === tree.root ? "" : `${regionOf(path).name}: ${figures.join(", ")}`;
  }

  function showZoom() {
    const steps = pathTo(state.zoomed).slice(-MOST_CRUMBS).map((path) => {
      const button = make("button", regionOf(path).name, { type: "button" });
      button.addEventListener("click", () => update({ zoomed: path }));
      return button;
    });
    element("zoom-path").replaceChildren(...steps);
    unzoom.disabled = state.zoomed === tree.root;
  }

  function scrollToChosen() {
    const box = boxes.find(({ path }) => path === state.chosen);
    const frame = element("flame-frame");
    if (box) frame.scrollTop = Math.min(Math.max(frame.scrollTop, (box.row + 2) * ROW - frame.clientHeight), box.row * ROW);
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
      const hue = data.kinds[region.kind].hue + ((data.paths.region[path] * 7) % 24);
      pen.fillStyle = state.matches && !state.matches[data.paths.region[path]] ? dull : `hsl(${hue} 70% ${lightness})`;
      pen.fillRect(x, row * ROW, Math.max(part - 1, 0.5), ROW - 1);
      if (part < 28) continue;
      pen.save();
      pen.beginPath();
      pen.rect(x, row * ROW, part - 5, ROW);
      pen.clip();
      pen.fillStyle = ink;
      pen.fillText(region.name.slice(0, 300), x + 6, row * ROW + 14);
      pen.restore();
    }
    for (const { path, x, width: part, row } of boxes)
      if (path === state.chosen) pen.strokeRect(Math.min(x + 1, width - 3), row * ROW + 1, Math.max(part - 3, 1), ROW - 3);
    describe(state.chosen);
  }

  /** @param {MouseEvent} event */
  function pathUnder(event) {
    const row = Math.floor(event.offsetY / ROW);
    return boxes.find((box) => box.row === row && event.offsetX >= box.x && event.offsetX < box.x + box.width)?.path;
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
    if (event.key === "Enter") update({ zoomed: state.chosen });
    else if (event.key === "Escape") update({ zoomed: tree.parent[state.zoomed] });
    else if (event.key.startsWith("Arrow")) update({ chosen: neighbour(event.key) ?? state.chosen }, { isSmallStep: true });
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("click", (event) => {
    const path = pathUnder(event);
    if (path !== undefined) update({ chosen: path, zoomed: path === state.zoomed ? tree.parent[path] : path });
  });
  canvas.addEventListener("mousemove", (event) => describe(pathUnder(event) ?? state.chosen));
  unzoom.addEventListener("click", () => {
    update({ zoomed: tree.root });
    canvas.focus();
  });
  addEventListener("resize", draw);
  onUpdate(() => {
    draw();
    showZoom();
    scrollToChosen();
  });
})();
