#lang racket/base
;; The twin of `specimen lamp`, for window.py: a key turns the scene from red to blue and back.
(require 2htdp/universe 2htdp/image)

(big-bang #t
  [to-draw (λ (red?) (rectangle 800 600 "solid" (if red? "red" "blue")))]
  [on-key (λ (red? key) (not red?))])
