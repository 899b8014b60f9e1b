# A whole lesson: a title, three experiments, a slow-motion replay and a summary.
# For a phone: `--set "canvas.size=[360,640]"`. For narration, extend it and add `audio: FILE`.
title: Why springs overshoot
canvas: {size: [640, 360], background: "#faf8f5"}
output: {scale: 3}
vars:
  rate: 0.018
  k: 0.003
  friction: 0.978

  heading: Why springs overshoot
  subheading: Easing, springs and friction in three lines of code
  easing: Easing
  spring: Spring
  damped: Spring with friction
  replay: Slow motion
  summary: Summary
  target: target
  velocity: velocity
  pull: pull
  seconds: seconds
  say_1: Easing covers a share of the distance that is left.
  say_2: It slows as it nears, so it never overshoots.
  say_3: A spring changes the velocity instead.
  say_4: Nothing takes that speed away, so it swings for ever.
  say_5: Friction takes a little of it on every frame.
  say_6: Each swing is smaller, until the ball rests.
  say_7: Look closely. The pull fades as the ball nears the target,
  say_8: but the speed is still there, and carries it past.
  say_9: Now the pull points back, and turns it round.
  say_10: Easing sets the position. A spring sets the velocity.

  # The layout: code and plot side by side on a wide canvas, and stacked on a tall one.
  wide: width > height
  start: width * 0.12
  goal: width * 0.5
  lane: if($wide, 86, 130)
  code_at: ["width * if($wide, 0.235, 0.5)", "if($wide, 214, 250)"]
  plot_at: ["width * if($wide, 0.715, 0.5)", "if($wide, 214, 425)"]
  plot_size: ["width * if($wide, 0.51, 0.9)", "if($wide, 150, 200)"]
  stage:            # the overlays that the experiments share
    - text: {text: $name, anchor: top-left, size: 18, bold: true}
    - {line: {from: [$start, $lane], to: [width - $start, $lane], color: "#e8e5e0"}, under: true}
    - {marker: {at: [$goal, $lane], radius: 24}, under: true}
    - plot:
        series: [{value: ball.x, label: x, color: "#ff6699"}, {value: $goal, label: $target, dashed: true}]
        at: $plot_at
        anchor: center
        size: $plot_size
        min: 0
        max: width
        x_label: $seconds

sequence:
  - chapter: $heading
    duration: 4           # no fade in, so that the first frame makes a poster
    bodies:
      dot:
        count: 5
        circle: 11
        at: [width / 2 + 34 * (i - 2), height / 2 - 66]
        scale: 0
        color: rgb(255 - 163 * i / 4, 105, 153 + 89 * i / 4)
        motion:
          - animate: {to: {scale: 1}, curve: "spring(stiffness=90, damping=4)", delay: 0.15 * i}
          - animate: {to: {opacity: time < 3.6}, curve: linear 400ms}
    show:
      - text: {text: $heading, at: [width / 2, height / 2], size: "if($wide, 40, 27)", bold: true}
        <<: &leaving {when: time < 3.6, fade: 0.4}
      - text: {text: $subheading, at: [width / 2, height / 2 + 34], anchor: top, size: 17, color: "#6b7080"}
        <<: *leaving

  - chapter: $easing
    duration: 7
    fade: 0.4
    vars: {name: $easing}
    bodies:
      ball: &ball
        circle: 18
        at: [$start, $lane]
        motion:
          - pause: time < 1
          - ease: {to: {x: $goal}, rate: $rate}
    show:
      - $stage
      - {strobe: {of: ball, every: 10}, under: true}
      - code:
          <<: &card {at: $code_at, anchor: center, size: 15}
          text: x += (target - x) * rate
          light: [{line: 1, when: ball.speed > 0.02}]

  - chapter: $spring
    duration: 8
    fade: 0.4
    vars: {name: $spring}
    bodies:
      ball:
        <<: *ball
        motion:
          - pause: time < 1
          - spring: {to: {x: $goal}, k: $k}
    show:
      - $stage
      - &coil
        coil: {from: [$goal, $lane], to: ball, turns: 8, lead: 18, radius: "min(9, abs(ball.x - $goal) / 12)"}
        under: true
      - code:
          <<: *card
          text: |
            vx += (target - x) * k
            x += vx
          light: [{line: 1, when: time > 1}]

  - chapter: $damped
    duration: 8
    fade: 0.4
    vars: {name: $damped}
    bodies: &damped
      ball:
        <<: *ball
        motion:
          - pause: time < 1
          - spring: {to: {x: $goal}, k: $k}
          - friction: $friction
    show:
      - $stage
      - *coil
      - code:
          <<: &formula
            <<: *card
            text: |
              vx += (target - x) * k
              vx *= friction
              x += vx
          light: [{line: 2, when: time > 1}]

  - chapter: $replay      # the same run again, at a tenth of the speed
    from: 1.05
    to: 2.25
    speed: 0.1
    duration: 2.25
    fade: 0.4
    vars: {name: $replay}
    bodies: *damped
    show:
      - $stage
      - arrow: {from: [ball.x, ball.y - 34], vector: [ball.vx * 9, 0], color: "#5c6cf2", label: $velocity}
      - arrow: {from: [ball.x, ball.y + 34], vector: [($goal - ball.x) * 0.4, 0], color: "#19b8a6", label: $pull}
      - code: {<<: *formula, light: [{line: 1, when: ball.x > $goal}]}

  - chapter: $summary
    duration: 6
    fade: 0.4
    vars: {end: width * 0.68, upper: height * 0.3, lower: height * 0.62}
    bodies:
      eased:
        circle: 18
        at: [$start, $upper]
        motion: [{pause: time < 1}, {ease: {to: {x: $end}, rate: $rate * 2}}]
      sprung:
        circle: 18
        at: [$start, $lower]
        color: "#5c6cf2"
        motion: [{pause: time < 1}, {spring: {to: {x: $end}, k: $k}}, {friction: $friction ^ 2}]
    show:
      - text: {text: $easing, at: [$start - 18, $upper - 46], anchor: left, size: 18, bold: true}
      - text: {text: $damped, at: [$start - 18, $lower - 46], anchor: left, size: 18, bold: true}
      - {marker: {at: [$end, $upper], radius: 24}, under: true}
      - {marker: {at: [$end, $lower], radius: 24}, under: true}
      - {strobe: {of: eased, dot: 3, opacity: 0.5}, under: true}
      - {strobe: {of: sprung, dot: 3, opacity: 0.5}, under: true}

show:                     # here `time` is the whole lesson's
  - {caption: $say_1, when: time > 4.3 and time < 7.8}
  - {caption: $say_2, when: time > 7.8 and time < 10.8}
  - {caption: $say_3, when: time > 11.3 and time < 14.8}
  - {caption: $say_4, when: time > 14.8 and time < 18.8}
  - {caption: $say_5, when: time > 19.3 and time < 23}
  - {caption: $say_6, when: time > 23 and time < 26.8}
  - {caption: $say_7, when: time > 27.3 and time < 31.3}
  - {caption: $say_8, when: time > 31.3 and time < 35}
  - {caption: $say_9, when: time > 35 and time < 38.8}
  - {caption: $say_10, when: time > 39.4 and time < 44.6}
