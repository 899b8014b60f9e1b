extends: crowd.yaml
duration: 4
canvas: {background: "#10131a", trail: 0.02}
vars: {count: 12, radius: 24}
