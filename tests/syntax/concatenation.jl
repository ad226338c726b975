# An array literal of several levels promotes all its items together.
xs = (3, 4)
println(Any[1 2.0; xs...], " ", ["a" 1; 2.0 xs[1]...])
println(Any[1 2.0;;; 3 4], " ", Real[1; 2.0;; 3; 4], " ", ["a"; 1;; 2; 3.0])
println([1 2; 3 4;;; 5 6; 7 8], " ", [1;; 2;;;; 3;; 4], " ", [[1, 2]; 3;; [4, 5, 6]])
println(size([ones(2, 2) [1, 2]; 1 2 3;;; ones(3, 3)]))
