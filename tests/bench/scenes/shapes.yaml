canvas: {size: [1920, 1080], trail: 0.3}
duration: 2
bodies:
  box: &tumbling
    count: 60
    rect: [50, 30]
    corner: 8
    stroke: "#1f2430"
    at: ["random(0, width)", "random(0, height)"]
    velocity: {x: "random(-8, 8)", y: "random(-8, 8)", angle: "random(-4, 4)"}
    color: hsl(random(0, 360), 80%, 60%)
    motion: [walls]
  dart: {<<: *tumbling, rect: null, polygon: [[0, -25], [20, 20], [0, 8], [-20, 20]]}
