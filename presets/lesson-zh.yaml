# The same lesson in Chinese: only the texts change.
title: 弹簧为什么会冲过头
extends: lesson
vars:
  heading: 弹簧为什么会冲过头
  subheading: 三行代码讲清缓动、弹簧与摩擦力
  easing: 缓动
  spring: 弹簧
  damped: 加上摩擦力的弹簧
  replay: 慢动作回放
  summary: 小结
  target: 目标
  velocity: 速度
  pull: 拉力
  seconds: 秒
  say_1: 缓动：每帧走完剩余距离的一部分。
  say_2: 越近越慢，所以不会冲过头。
  say_3: 弹簧不同，它改变的是速度。
  say_4: 没有损耗，小球就永远来回摆动。
  say_5: 摩擦力让速度每帧都减小一点。
  say_6: 摆幅越来越小，小球最终停下。
  say_7: 仔细看：越接近目标，拉力越小，
  say_8: 但速度还在，小球便冲了过去。
  say_9: 这时拉力反向，把它拉了回来。
  say_10: 缓动改变位置，弹簧改变速度。
