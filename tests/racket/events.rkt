#lang racket
;; The twin of `--example events`: prints each key and mouse event of a real Racket world.
(require 2htdp/universe 2htdp/image)

(define (note . event)
  (writeln event)
  (flush-output)
  0)

(void (big-bang 0
        [name "Events"]
        [to-draw (λ (_) (empty-scene 400 300))]
        [on-key (λ (_ key) (note 'key key))]
        [on-release (λ (_ key) (note 'release key))]
        [on-mouse (λ (_ x y event) (note 'mouse event x y))]))
