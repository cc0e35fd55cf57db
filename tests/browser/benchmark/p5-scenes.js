// The scenes of `tests/src/bin/frames/` in p5.js. Each frame draws the bare shapes, and
// builds nothing. p5's checks of its arguments are off, as they are in `p5.min.js`.

const TALL = Math.sqrt(3) / 2;
/** Made once, because p5 is slow to read a colour's name. */
let colors;
let named;
let faded;
let bitmaps;
let drawScene = () => {};

const wave = (period, t) => 0.5 * (1 + Math.sin(t / period));
const spot = (n) => [(n * 131) % 800, (n * 71) % 600];
const wanderer = (n, t) => [800 * wave(50, t + n * 37), 600 * wave(67, t + n * 91)];
const beam = (n, t) => [...wanderer(n, t), ...wanderer(n + 105, t)];
const pulse = (least, most, n, t) => least + (most - least) * wave(23, t + n * 11);
const spin = (n, t) => radians(1.7 * t + 7.3 * n);

function shaded(side, shift, enlargedSide = side) {
  const picture = createImage(side, side);
  picture.loadPixels();
  for (let n = 0; n < side * side; n += 1) {
    const [x, y] = [n % side, Math.floor(n / side)];
    picture.pixels.set([(x + shift) % 256, (y + 3 * shift) % 256, (x * y) % 256, 255], 4 * n);
  }
  picture.updatePixels();
  picture.resize(enlargedSide, enlargedSide);
  return picture;
}

/** Draws each figure about the origin, which is moved to its spot and turned. */
function scattered(count, angle, drawFigure) {
  for (let n = 0; n < count; n += 1) {
    translate(...spot(n));
    rotate(-angle(n));
    drawFigure(n);
    resetMatrix();
  }
}

function pen(width) {
  noFill();
  strokeWeight(width);
}

function rings(count, t) {
  for (let n = 0; n < count; n += 1) {
    stroke(colors[n % 6]);
    circle(...spot(n), 2 * pulse(10, 200, n, t));
  }
}

function beams(count, t) {
  for (let n = 0; n < count; n += 1) {
    stroke(colors[n % 6]);
    line(...beam(n, t));
  }
}

function discs(count, palette, radius) {
  for (let n = 0; n < count; n += 1) {
    fill(palette[n % 6]);
    circle(...spot(n), 2 * radius(n));
  }
}

function ground() {
  background(named.white);
  pen(1);
  stroke(named.black);
  rect(0.5, 0.5, 799, 599);
  noStroke();
}

function bird(x, y) {
  fill(named.gold);
  circle(x - 4.5, y, 44);
  fill(named.orange);
  triangle(x + 19.5, y - 6, x + 26.5, y + 6, x + 12.5, y + 6);
  fill(named.black);
  circle(x + 10, y - 8, 6);
}

function cube(x, y, top) {
  fill(named.dimgray);
  quad(x - 45, y - 22, x, y, x, y + 44, x - 45, y + 22);
  fill(named.gray);
  quad(x + 45, y - 22, x, y, x, y + 44, x + 45, y + 22);
  fill(top);
  quad(x, y - 44, x + 45, y - 22, x, y, x - 45, y - 22);
}

function triangles(x, y, side) {
  if (side === 7) {
    triangle(x, y, x - side / 2, y + side * TALL, x + side / 2, y + side * TALL);
    return;
  }
  const half = side / 2;
  triangles(x, y, half);
  triangles(x - half / 2, y + half * TALL, half);
  triangles(x + half / 2, y + half * TALL, half);
}

const SCENES = Object.values({
  sprite(t) {
    ground();
    bird(800 * wave(40, t), 300);
  },
  pyramid(t) {
    ground();
    for (let row = 0; row < 7; row += 1) {
      for (let col = 0; col <= row; col += 1) {
        const isGold = col + (row * (row + 1)) / 2 === t % 28;
        cube(400 + 90 * col - 45 * row, 110 + 66 * row, isGold ? named.gold : named.royalblue);
      }
    }
    bird(200 + 400 * wave(20, t), 80 + 400 * wave(31, t));
    textSize(24);
    text(`Score ${t}`, 42, 36);
  },
  balls(t) {
    ground();
    for (let n = 0; n < 1000; n += 1) {
      fill(colors[n % 6]);
      circle(800 * wave(50, t + n * 37), 600 * wave(67, t + n * 91), 2 * (4 + (n % 5)));
    }
  },
  grid(t) {
    stroke(named.black);
    for (let n = 0; n < 1200; n += 1) {
      fill(colors[Math.floor((t + n * 7) / 10) % 6]);
      rect((n % 40) * 20 + 0.5, Math.floor(n / 40) * 20 + 0.5, 20, 20);
    }
  },
  log(t) {
    ground();
    fill(named.black);
    textSize(16);
    for (let line = 0; line < 30; line += 1) {
      text(`${t + line}: the quick brown fox jumps over the lazy dog`, 0, 17 * line + 12);
    }
  },
  scroll(t) {
    background(named.skyblue);
    noStroke();
    const camera = 7200 * wave(400, t);
    for (let n = 0; n < 300; n += 1) {
      fill(colors[n % 6]);
      rect(n * 26.5 - 60 - camera, 28 + ((n * 83) % 520), 120, 24);
    }
  },
  fractal(t) {
    ground();
    fill(named.purple);
    translate(400, 300);
    rotate(-radians(t % 360));
    triangles(0, (-448 * TALL * 2) / 3, 448);
  },
  photo(t) {
    ground();
    translate(400, 300);
    rotate(-spin(0, t));
    image(bitmaps.photo, -500 / 3, -500 / 3, 1000 / 3, 1000 / 3);
  },
  lines(t) {
    ground();
    for (let n = 0; n < 100; n += 1) {
      const [across, down] = [Math.cos, Math.sin].map((part) => 280 * part(n * 0.0314 + t * 0.01));
      stroke(colors[n % 6]);
      line(300 + 2 * n - across, 300 - down, 300 + 2 * n + across, 300 + down);
    }
  },
  stars(t) {
    ground();
    scattered(300, (n) => radians(3 * t + 7 * n), (n) => {
      const radius = 0.85 * (10 + 20 * wave(9, t + n * 5));
      fill(faded[128][n % 6]);
      beginShape();
      for (let tip = 0; tip < 5; tip += 1) vertex(radius * Math.sin(0.8 * PI * tip), -radius * Math.cos(0.8 * PI * tip));
      endShape(CLOSE);
    });
  },
  tiles(t) {
    const first = Math.floor((3 * t) / 48);
    for (let row = 0; row < 13; row += 1) {
      for (let col = first; col < first + 18; col += 1) {
        image(bitmaps.tiles[(col * col + row * 3) % 4], 48 * col - 3 * t, 48 * row);
      }
    }
  },
  // The canvas keeps the painting.
  painting(t) {
    if (t === 0) ground();
    for (let n = t === 0 ? 0 : 4999 + t; n < 5000 + t; n += 1) {
      fill(colors[Math.floor(n / 50) % 6]);
      circle(800 * wave(53, n), 600 * wave(71, n), 12);
    }
  },
  rings(t) {
    ground();
    pen(3);
    rings(100, t);
  },
  beams(t) {
    ground();
    pen(5);
    beams(100, t);
  },
  ellipses(t) {
    ground();
    scattered(100, (n) => spin(n, t), (n) => {
      fill(faded[128][n % 6]);
      ellipse(0, 0, 160, 60);
    });
  },
  bubbles(t) {
    ground();
    discs(60, faded[100], (n) => pulse(60, 160, n, t));
  },
  confetti(t) {
    ground();
    scattered(1000, (n) => spin(n, t), (n) => {
      fill(colors[n % 6]);
      rect(-8, -4, 16, 8);
    });
  },
  zoom(t) {
    translate(400, 300);
    scale(1 + 0.003 * t);
    translate(-400, -300);
    ground();
    discs(400, colors, (n) => 8 + (n % 13));
  },
  curves(t) {
    ground();
    pen(12);
    for (let n = 0; n < 60; n += 1) {
      const [x, y, endX, endY] = beam(n, t);
      const pull = Math.hypot(endX - x, endY - y) / 2;
      const [across, up] = [pull * Math.cos(spin(n, t)), pull * Math.sin(spin(n, t))];
      stroke(colors[n % 6]);
      bezier(x, y, x + across, y - up, endX - across, endY - up, endX, endY);
    }
  },
  dashes(t) {
    ground();
    pen(3);
    drawingContext.setLineDash([12, 6]);
    rings(40, t);
    beams(40, t);
    drawingContext.setLineDash([]);
  },
  words(t) {
    ground();
    textSize(24);
    scattered(60, (n) => spin(n, t), (n) => {
      scale(pulse(0.6, 2.5, n, t));
      fill(colors[n % 6]);
      text("Game over", -58, 6);
    });
  },
  camera(t) {
    background(named.skyblue);
    translate(400, 300);
    rotate(-radians(0.7 * t));
    for (let n = 0; n < 600; n += 1) {
      const [x, y] = [((n * 131) % 1600) - 800, ((n * 371) % 1600) - 800];
      fill(n % 2 === 0 ? colors[(n / 2) % 6] : named.gold);
      if (n % 2 === 0) rect(x - 45, y - 10, 90, 20);
      else circle(x, y, 24);
    }
  },
  frames(t) {
    ground();
    pen(4);
    strokeJoin(ROUND);
    scattered(200, (n) => spin(n, t), (n) => {
      const side = pulse(20, 80, n, t);
      stroke(colors[n % 6]);
      square(-side / 2, -side / 2, side);
    });
  },
  cards(t) {
    ground();
    scattered(100, (n) => spin(n, t), () => image(bitmaps.card, -24, -24));
  },
  discs(t) {
    ground();
    discs(100, colors, (n) => pulse(100, 300, n, t));
  },
});

function setup() {
  pixelDensity(1);
  createCanvas(800, 600);
  noLoop();
  const rainbow = ["red", "orange", "gold", "forestgreen", "royalblue", "purple"];
  const names = [...rainbow, "black", "white", "gray", "dimgray", "skyblue"];
  named = Object.fromEntries(names.map((name) => [name, color(name)]));
  const withAlpha = (alpha) => rainbow.map((name) => color(red(name), green(name), blue(name), alpha));
  faded = { 100: withAlpha(100), 128: withAlpha(128) };
  colors = rainbow.map((name) => named[name]);
}

function draw() {
  drawScene();
  window.firstPicture ??= performance.now();
}

/** Reading a pixel makes the browser paint. */
async function drawFrames(scene, count) {
  // The photo is halved once, as this library does, and the tiles are enlarged once.
  bitmaps ??= { photo: shaded(1000, 0, 500), card: shaded(48, 0), tiles: [0, 60, 120, 180].map((n) => shaded(16, n, 48)) };
  for (let t = 0; t < count; t += 1) {
    drawScene = () => SCENES[scene](t);
    await redraw();
    drawingContext.getImageData(0, 0, 1, 1);
  }
}
