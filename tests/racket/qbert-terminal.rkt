#lang racket/base
;; What the QBert programs need from their terminal, which a student language cannot reach.

(provide PORT say)

(define PORT (string->number (or (getenv "QBERT_PORT") "4567")))

(define (say line)
  (displayln line)
  (flush-output))
