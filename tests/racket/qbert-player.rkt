#lang htdp/isl+
;; A small two-player QBert as a student would write it, which takes either seat and plays by itself.
;; As player 1 it runs one level of four rows to its end. As player 2 it moves once and jumps once.
;; In both seats it first sends #true and 1/2, which no message may hold, and expects (invalid).
;;   QBERT_PORT=4567 racket qbert-player.rkt

(require 2htdp/image)
(require 2htdp/universe)
(require "qbert-terminal.rkt")

;; Shared

(define-struct qbposn [row col])
(define-struct countdown [count])
(define-struct cycling [count initial])
;; The kind is 'wanderer or 'fixer.
(define-struct enemy [kind pos])
(define-struct level [qbert-pos qbert-dir rbert-pos rbert-dir steps board enemies])

(define FORBIDDEN (list 'move #true 1/2))

;; Cell -> Natural
(define (cell-count c)
  (if (countdown? c) (countdown-count c) (cycling-count c)))

;; Level -> Natural
(define (blocks-to-go l)
  (length (filter (λ (c) (positive? (cell-count c))) (apply append (level-board l)))))

;; Level Color -> Image
(define (draw-level l border)
  (local [(define (draw-cell pos c)
            (overlay (cond [(equal? pos (level-qbert-pos l)) (circle 8 "solid" "orange")]
                           [(equal? pos (level-rbert-pos l)) (circle 8 "solid" "blue")]
                           [(member? pos (map enemy-pos (level-enemies l))) (star 12 "solid" "red")]
                           [else empty-image])
                     (square 24 "solid" (if (zero? (cell-count c)) "gold" "gray"))))]
    (overlay (foldr above empty-image
                    (map (λ (row) (foldr beside empty-image row))
                         (map-board draw-cell (level-board l))))
             (square 190 "solid" "white")
             (square 200 "solid" border))))

;; [QBPosn Cell -> X] Board -> [List-of [List-of X]]
(define (map-board f board)
  (map (λ (r row) (map (λ (c cell) (f (make-qbposn r c) cell)) (range 0 (length row) 1) row))
       (range 0 (length board) 1)
       board))

;; Level -> S-expression
(define (world->wssexp l)
  (local [(define (pos->sexp p) (list 'qbposn (qbposn-row p) (qbposn-col p)))
          (define (cell->sexp pos c)
            (if (countdown? c)
                (list 'countdown (countdown-count c))
                (list 'cycling (cycling-count c) (cycling-initial c))))]
    (list 'world (pos->sexp (level-qbert-pos l)) (level-qbert-dir l)
          (pos->sexp (level-rbert-pos l)) (level-rbert-dir l) (level-steps l)
          (map-board cell->sexp (level-board l))
          (map (λ (e) (list (enemy-kind e) (pos->sexp (enemy-pos e)))) (level-enemies l)))))

;; S-expression -> Level
(define (wssexp->world s)
  (local [(define (sexp->pos p) (make-qbposn (second p) (third p)))
          (define (sexp->cell pos c)
            (if (symbol=? (first c) 'countdown)
                (make-countdown (second c))
                (make-cycling (second c) (third c))))]
    (make-level (sexp->pos (second s)) (third s) (sexp->pos (fourth s)) (fifth s) (sixth s)
                (map-board sexp->cell (seventh s))
                (map (λ (e) (make-enemy (first e) (sexp->pos (second e)))) (eighth s)))))

;; Player 1

;; `ticks` counts from RBert's first hop, and `ticks-over` from the end.
(define-struct player1 [level ticks ticks-over refused?])

(define ROWS 4)
(define FIRST-LEVEL
  (make-level (make-qbposn 0 0) 'DR (make-qbposn 3 0) 'UR 0
              (build-list ROWS (λ (r) (build-list (add1 r) (λ (c) (if (= r 2 (add1 c))
                                                                      (make-cycling 1 1)
                                                                      (make-countdown 1))))))
              (list (make-enemy 'wanderer (make-qbposn 3 3)))))

;; QBPosn Direction -> QBPosn
(define (step p dir)
  (make-qbposn (+ (qbposn-row p) (if (member? dir '(UL UR)) -1 1))
               (+ (qbposn-col p) (cond [(symbol=? dir 'UL) -1] [(symbol=? dir 'DR) 1] [else 0]))))

;; QBPosn -> Boolean
(define (on-board? p)
  (<= 0 (qbposn-col p) (qbposn-row p) (sub1 ROWS)))

;; Level -> [Maybe String]
(define (outcome l)
  (local [(define (caught? p) (member? p (map enemy-pos (level-enemies l))))]
    (cond [(caught? (level-qbert-pos l)) "QBert met a wanderer"]
          [(not (on-board? (level-rbert-pos l))) "RBert fell"]
          [(caught? (level-rbert-pos l)) "RBert met a wanderer"]
          [(zero? (blocks-to-go l)) "cleared"]
          [else #false])))

;; Cell -> Cell
(define (stomp c)
  (cond [(countdown? c) (make-countdown (max 0 (sub1 (countdown-count c))))]
        [(zero? (cycling-count c)) (make-cycling (cycling-initial c) (cycling-initial c))]
        [else (make-cycling (sub1 (cycling-count c)) (cycling-initial c))]))

;; Level Player2Message -> Level
(define (move-rbert l msg)
  (local [(define dir (second msg))
          (define next (step (level-rbert-pos l) dir))
          (define to (if (symbol=? (first msg) 'jump) (step next dir) next))]
    (make-level (level-qbert-pos l) (level-qbert-dir l)
                (if (on-board? to) to (make-qbposn ROWS 0)) dir
                (add1 (level-steps l))
                (map-board (λ (pos c) (if (equal? pos to) (stomp c) c)) (level-board l))
                (level-enemies l))))

;; Level -> Level
(define (move-enemies l)
  (local [(define (wander e)
            (local [(define ways (filter on-board? (map (λ (d) (step (enemy-pos e) d))
                                                        '(UL UR DL DR))))]
              (make-enemy (enemy-kind e) (list-ref ways (random (length ways))))))]
    (make-level (level-qbert-pos l) (level-qbert-dir l) (level-rbert-pos l) (level-rbert-dir l)
                (level-steps l) (level-board l) (map wander (level-enemies l)))))

;; Level Natural Natural Boolean -> Package
(define (send-update l ticks ticks-over refused?)
  (make-package (make-player1 l ticks ticks-over refused?) (list 'update (world->wssexp l))))

;; Player1 -> Package
(define (tick-handler/p1 p)
  (local [(define l (player1-level p))
          (define over? (string? (outcome l)))
          (define ticks (if (zero? (level-steps l)) 0 (add1 (player1-ticks p))))]
    (send-update (if (and (not over?) (= 9 (modulo ticks 10))) (move-enemies l) l)
                 ticks
                 (if over? (add1 (player1-ticks-over p)) 0)
                 (player1-refused? p))))

;; Player1 ServerMessage -> Package
(define (receive-handler/p1 p msg)
  (local [(define l (player1-level p))
          (define refusal? (equal? msg '(invalid)))]
    (send-update (if (or refusal? (string? (outcome l))) l (move-rbert l msg))
                 (player1-ticks p) (player1-ticks-over p) (or refusal? (player1-refused? p)))))

;; Player 2

;; `level` is #false before the first update, and `plan` holds the messages yet to be sent.
(define-struct player2 [level plan refused?])

;; Player2 ServerMessage -> Player2Result
(define (receive-handler/p2 p msg)
  (cond [(equal? msg '(invalid)) (make-player2 (player2-level p) (player2-plan p) #true)]
        [(not (equal? msg (list 'update (world->wssexp (wssexp->world (second msg))))))
         (error "this update does not survive the round trip: " msg)]
        [(empty? (player2-plan p))
         (make-player2 (wssexp->world (second msg)) '() (player2-refused? p))]
        [else (make-package (make-player2 (wssexp->world (second msg))
                                          (rest (player2-plan p))
                                          (player2-refused? p))
                            (first (player2-plan p)))]))

;; Player-neutral

;; World2Players -> Image
(define (draw-world w)
  (cond [(player1? w) (draw-level (player1-level w) "orange")]
        [(and (player2? w) (level? (player2-level w))) (draw-level (player2-level w) "blue")]
        [else (overlay (text "Waiting" 20 "black") (empty-scene 200 200))]))

;; World2Players ServerMessage -> World2PlayersResult
(define (receive-handler w msg)
  (cond [(player1? w) (receive-handler/p1 w msg)]
        [(player2? w) (receive-handler/p2 w msg)]
        [(string=? msg "p1") (make-package (make-player1 FIRST-LEVEL 0 0 #false) FORBIDDEN)]
        [(string=? msg "p2")
         (make-package (make-player2 #false '((move UR) (jump UR)) #false) FORBIDDEN)]))

;; World2Players -> Boolean
(define (done? w)
  (cond [(player1? w) (and (player1-refused? w) (> (player1-ticks-over w) 5))]
        [(player2? w) (and (player2-refused? w)
                           (level? (player2-level w))
                           (= 2 (level-steps (player2-level w))))]
        [else #false]))

;; World2Players -> String
(define (result w)
  (if (player1? w)
      (format "player 1 ends with score ~a: ~a"
              (level-steps (player1-level w)) (outcome (player1-level w)))
      (local [(define l (player2-level w))]
        (format "player 2 ends with RBert at ~a ~a, and ~a blocks to go"
                (qbposn-row (level-rbert-pos l)) (qbposn-col (level-rbert-pos l))
                (blocks-to-go l)))))

(say (result (big-bang 'not-playing-yet
               [to-draw draw-world]
               [on-tick (λ (w) (if (player1? w) (tick-handler/p1 w) w)) 1/10]
               [on-receive receive-handler]
               [stop-when done?]
               [close-on-stop #true]
               [name "Student"]
               [register LOCALHOST]
               [port PORT])))
