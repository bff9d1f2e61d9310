"""The SVM as the lecture notes state it, in plain numpy. Read the files in this order:

    primal.py   the problem that we want to solve
    dual.py     its Lagrangian, and the dual problem that follows from it
    kkt.py      the conditions that tell us when we have solved both
    smo.py      two short solvers for the dual

The notes are David Rosenberg's "SVM: Main Takeaways from Duality" and Daniel Hsu's "SVM
optimization problem and its dual". The code covers the formulations of both:

                 margin   bias    multipliers
    Rosenberg    soft     b       0 ≤ αᵢ ≤ C, where C = c/n
    Hsu          hard     none    0 ≤ λᵢ, which is αᵢ with C = ∞

X has a row xᵢ for each of the n points, y holds their labels −1 and +1, and K is the matrix of
inner products: K = X @ X.T, or any kernel's Gram matrix. Nothing here checks its input or guards
against rounding. `svm_engine.solve` does both, and the tests hold these files to its answers.
"""
