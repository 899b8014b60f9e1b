canvas: {size: [1920, 1080], trail: 0.3}
duration: 10
vars: {variant: 0}
bodies:
  ball:
    circle: 60
    at: [200, 200]
    velocity: [14 + $variant / 10, 2]
    color: "#ff6699"
    motion: [gravity: 0.5, walls: 0.97]
