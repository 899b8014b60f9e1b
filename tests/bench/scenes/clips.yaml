extends: ball.yaml
duration: 2
output: {width: 640}
sweep: {variant: {from: 0, to: 99}}
