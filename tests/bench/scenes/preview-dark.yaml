extends: preview.yaml
canvas: {background: "#10131a", trail: 0.08}
bodies: {ball: {color: "#56b4e9"}}
