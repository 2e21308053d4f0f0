/* This script draws the matrix of who sends to whom. */
/* global data, onUpdate, size, number, element, make, colour */

(() => {
  const { side, ranksPerCell, bytes, messages } = data.matrix;
  if (side === 0) return;
  const MOST_LABELS = 6;
  const canvas = /** @type {HTMLCanvasElement} */ (element("matrix"));
  const most = bytes.reduce((a, b) => Math.max(a, b), 0);
  let chosen = Math.max(bytes.indexOf(most), 0);

  /** @param {number} index */
  function ranks(index) {
    const first = index * ranksPerCell;
    const last = Math.min(first + ranksPerCell, data.matrix.ranks) - 1;
    return last > first ? `ranks ${first}-${last}` : `rank ${first}`;
  }

  function draw() {
    const step = Math.max(Math.floor((canvas.clientWidth * devicePixelRatio) / side), 2);
    canvas.width = canvas.height = step * side;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = colour("--accent");
    messages.forEach((count, cell) => {
      pen.globalAlpha = count ? 0.15 + 0.85 * Math.sqrt(most ? bytes[cell] / most : 0) : 0;
      pen.fillRect((cell % side) * step, Math.floor(cell / side) * step, step, step);
    });
    pen.globalAlpha = 1;
    pen.strokeStyle = colour("--ink");
    pen.lineWidth = 2;
    pen.strokeRect((chosen % side) * step, Math.floor(chosen / side) * step, step, step);
    element("matrix-status").textContent =
      `From ${ranks(Math.floor(chosen / side))} to ${ranks(chosen % side)}: ${size(bytes[chosen])} in ${number(messages[chosen])} message(s)`;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  function choose(row, column) {
    const [down, across] = [row, column].map((index) => Math.min(Math.max(Math.floor(index), 0), side - 1));
    chosen = down * side + across;
    draw();
  }

  canvas.addEventListener("mousemove", (event) =>
    choose((event.offsetY * side) / canvas.clientHeight, (event.offsetX * side) / canvas.clientWidth));
  canvas.addEventListener("keydown", (event) => {
    /** @type {Record<string, number[] | undefined>} */
    const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    choose(Math.floor(chosen / side) + move[0], (chosen % side) + move[1]);
  });

  /** Each number stands at the middle of its cell. */
  function labelRanks() {
    const every = 2 ** Math.max(Math.ceil(Math.log2(side / MOST_LABELS)), 0);
    for (let index = 0; index < side; index += every) {
      for (const [id, edge] of [["matrix-to", "left"], ["matrix-from", "top"]]) {
        const label = element(id).appendChild(make("span", String(index * ranksPerCell)));
        label.style.setProperty(edge, `${(100 * (index + 0.5)) / side}%`);
      }
    }
  }

  labelRanks();
  // The shade grows with the square root of the bytes, so its middle is a quarter of the most.
  element("matrix-scale").append(...[0, most / 4, most].map((amount) => make("span", size(amount))));
  element("matrix-section").hidden = false;
  onUpdate(draw);
})();
