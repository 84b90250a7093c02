# Model-written. The prompt lists no answers, since a local model scores each one as a reply.
prompt: "{question}"
questions:
  - {question: "Which capital letter does it resemble?", answers: [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]}
  - {question: "Which small letter does it resemble?", answers: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z]}
  - {question: "Which Greek letter does it look like?", answers: [alpha, beta, gamma, delta, sigma, omega, pi, lambda]}
  - {question: "Which shape does it look like?", answers: [circle, line, triangle, cross, curve, hook, heart, square]}
  - {question: "Which object does it look like?", answers: [egg, stick, duck, snake, chair, flag, ring, key]}
  - {question: "Which symbol does it look like?", answers: [slash, question, dollar, plus, infinity, dot]}
  - {question: "Describe its shape in a word.", answers: [round, straight, curved, angular, oval, vertical]}
  - {question: "Is its value low or high?", answers: [low, middle, high]}
