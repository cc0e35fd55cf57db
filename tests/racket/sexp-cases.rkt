#lang racket
;; Prints texts, each followed by what `write` makes of the one datum that `read` finds in it.
;; That is empty if there is no such datum, or `sexp?` refuses it. The byte 255 ends each part.
;;   racket sexp-cases.rkt written|typed SEED COUNT

(require racket/runtime-path)
(define-runtime-path WIRE-CHECK "wire-check.rkt")
(dynamic-require WIRE-CHECK #f)
(define (from-wire-check name) (eval name (module->namespace WIRE-CHECK)))

(struct base (x) #:prefab #:mutable)
(struct child base (y [z #:mutable]) #:prefab)
(struct filled child ([w #:auto]) #:prefab #:auto-value '(1 2))

(define (written count)
  (define random-value (from-wire-check 'random-value))
  (define tail '(1 2))
  (append (from-wire-check 'SPELLINGS)
          (map ~s (from-wire-check 'VALUES))
          (map ~s (list (base 1) (child 1 2 3) (filled 1 2 3)))
          (parameterize ([print-graph #t]) (list (~s (list tail (cons 0 tail) (base tail)))))
          (for*/list ([digits (in-range 1 18)] [exponent (in-range -9 24)])
            (~s (string->number (~a "0." (substring "12345678912345678" 0 digits) "e" exponent))))
          (for/list ([_ count]) (~s (random-value 3)))
          (for/list ([_ count]) (~s (string->symbol (soup NUMBER))))))

(define NUMBER (string-split "0 1 2 7 12 0 1 5 + - + - . . / # e E f t i i @ inf.0 nan.0 inf.t #i #e #x"))
(define SYNTAX
  (append '(" " " " "\n" "\u00A0" "\uFEFF")
          (string-split "( ( ( ) ) ) [ ] { } . ' ` , @ ; # #; #| |# | \\ \" \" #\" #\\ #s( #( #0= #0#
                         #1= #1# #t #false #% a a u x n 1 0 41 space λ")))

(define (soup pieces)
  (string-append* (for/list ([_ (random 1 9)]) (list-ref pieces (random (length pieces))))))

;; Racket itself stalls on an exact number with a long exponent, and on #1=#0=#1#.
(define (typed count)
  (filter-not (λ (text) (regexp-match? #px"#e.*[eEf][+-]?\\d{3}|=\\s*#\\d#" text))
              (for*/list ([_ count] [pieces (list NUMBER SYNTAX)]) (soup pieces))))

(define (sendable? x depth)
  (define (all-sendable? parts) (andmap (λ (part) (sendable? part (add1 depth))) parts))
  (cond [(> depth 256) #f]
        [(list? x) (all-sendable? x)]
        [(prefab-struct-key x) (all-sendable? (vector->list (struct->vector x)))]
        [else ((disjoin string? bytes? symbol? number? boolean? char?) x)]))

(define (rewritten text)
  (match (with-handlers ([exn:fail? void]) (port->list read (open-input-string text)))
    [(list datum) #:when (sendable? datum 0) (~s datum)]
    [_ ""]))

(module+ main
  (command-line #:args (kind seed count)
    (random-seed (string->number seed))
    (for* ([text ((if (equal? kind "written") written typed) (string->number count))]
           [part (list text (rewritten text))])
      (write-string part)
      (write-byte 255))))
