extends: ball.yaml
tick_rate: 50
duration: 6
output: {width: 640, fps: 50}
