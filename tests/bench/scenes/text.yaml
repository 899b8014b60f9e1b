canvas: {size: [1920, 1080]}
duration: 3
bodies:
  word:
    count: 30
    text: Spring 弹簧 {i}
    size: 40
    at: ["random(0, width)", "random(0, height)"]
    velocity: ["random(-3, 3)", "random(-3, 3)"]
    motion: [walls]
show:
  - text: {text: "x = {word.x:.1f}", at: word, offset: [0, 44], size: 24}
  - caption: A long caption, which wraps onto a second line and is drawn over thirty moving labels and their live values
