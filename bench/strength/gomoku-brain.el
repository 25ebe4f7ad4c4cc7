;; Reads a position a line, as a list of (COLUMN ROW VALUE), and prints where gomoku.el would play.
;; It counts from 1. Its own stones have the value 6, and its opponent's 1.
(require 'gomoku)
(random t)
(let (line)
  (while (setq line (ignore-errors (read-string "")))
    (with-temp-buffer
      (gomoku-start-game 15 15)
      (dolist (stone (read line))
        (gomoku-play-move (gomoku-xy-to-index (nth 0 stone) (nth 1 stone)) (nth 2 stone)))
      (let ((square (gomoku-strongest-square)))
        (send-string-to-terminal (format "%d %d\n" (gomoku-index-to-x square) (gomoku-index-to-y square)))))))
