canvas: {size: [1920, 1080]}
duration: 2
vars: {picture: picture.png} # The benchmark makes it.
bodies:
  logo:
    count: 6
    image: $picture
    size: 300
    at: ["random(0, width)", "random(0, height)"]
    velocity: {x: "random(-8, 8)", y: "random(-8, 8)", angle: i}
    motion: [walls]
