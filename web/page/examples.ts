// What an empty page offers.

export const EXAMPLES: [label: string, text: string][] = [
  [
    "Find the mistake",
    `Ann: X 7/ 9- X -8 8/ -6 X X X81 = 167

Bo: 8/ 5/ X 9- 72 8/ X 8/ 81 7/9
15 35 54 63 72 92 112 140 149 168
`,
  ],
  [
    "A league recap",
    `Name    Hdcp  G1  G2  G3 Series
Ann       25 114 156 148    418
Ben        5 116 158 237    502
Zoë       51 117 187 175    479
Vacant     8 130 130 130    390
Scratch      477 622 690   1789
Handicap      89  89  89    267
Total        566 711 779   2056
`,
  ],
  [
    "A smudged card",
    `Kit: X 7/ ?- X -8 (8)/ -6 X X X81
20 39 48 66 74 84 90 120 148 167
`,
  ],
  [
    "A month of scores",
    `Date,Name,G1,G2,G3
2026-01-05,Ann,142,167,151
2026-01-05,Bo,118,131,164
2026-01-12,Ann,158,149,183
2026-01-12,Bo,140,122,137
2026-01-19,Ann,171,196,160
2026-01-19,Bo,155,148,129
2026-01-26,Ann,165,178,204
2026-01-26,Bo,133,172,150
`,
  ],
];
