canvas: {size: [480, 540], trail: 0.3}
duration: 4
vars: {k: 0.01}
columns: 4
pointer: {script: [wander: 3]}
bodies:
  ball: {circle: 20, motion: [spring: {to: pointer, k: $k}, friction: 0.95]}
show: [plot: ball.x, cursor]
panels:
  - {label: "k = {$k}", vars: {k: 0.01}}
  - {label: "k = {$k}", vars: {k: 0.02}}
  - {label: "k = {$k}", vars: {k: 0.03}}
  - {label: "k = {$k}", vars: {k: 0.04}}
  - {label: "k = {$k}", vars: {k: 0.05}}
  - {label: "k = {$k}", vars: {k: 0.06}}
  - {label: "k = {$k}", vars: {k: 0.07}}
  - {label: "k = {$k}", vars: {k: 0.08}}
