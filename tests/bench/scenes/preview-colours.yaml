extends: crowd.yaml
tick_rate: 50
duration: 3
output: {width: 640, fps: 50}
vars: {count: 60, radius: 30}
