# Model-written. The control for fitted methods: none of these has anything to do with the image.
# A question stands in for one with as many answers, so most have spare ones. Days and months have none:
# in full they count from one, which is not irrelevant to a digit.
prompt: "{question} Answer {choices}."
questions:
  - {question: "Which day is it?", answers: [Monday, Tuesday, Friday, Sunday]}
  - {question: "Which city is best?", answers: [Paris, Tokyo, Cairo, Lima, Oslo, London, Berlin, Rome, Madrid, Vienna, Moscow, Delhi, Sydney, Toronto, Chicago, Boston, Dublin, Athens, Beijing, Seoul, Prague, Istanbul, Amsterdam, Miami, Houston, Denver]}
  - {question: "Pick a name.", answers: [Anna, John, Maria, Peter, Omar, Sarah, David, Emma, Paul, Ali, Laura, James, Helen, Tom, Lucy, Carlos, Susan, Ivan, Grace, Kevin, Rachel, Frank, Nancy, Victor, Julia, Walter]}
  - {question: "Which subject is hardest?", answers: [history, physics, law, music, math, biology, art, economics, English]}
  - {question: "Pick a drink.", answers: [tea, coffee, milk, juice, wine, water, beer, soda]}
  - {question: "Which planet is it from?", answers: [Mars, Venus, Saturn, Jupiter, Mercury, Earth, Neptune, Pluto]}
  - {question: "Pick a month.", answers: [January, April, July, October]}
  - {question: "Which language is it in?", answers: [French, German, Arabic, Hindi, Spanish, Chinese, Russian, Italian, Japanese]}
  - {question: "Pick a sport.", answers: [tennis, golf, chess, rugby, hockey, football, soccer, baseball, basketball]}
  - {question: "Pick a spice.", answers: [salt, pepper, ginger, mint, garlic, basil, sage, mustard]}
  - {question: "Pick a feeling.", answers: [joy, anger, fear, hope, pride, love, shame, peace]}
  - {question: "Pick a metal.", answers: [gold, iron, tin, zinc, copper, silver, lead, steel]}
  - {question: "Pick a tool.", answers: [hammer, saw, drill, brush, file, knife, scissors, ruler]}
  - {question: "Pick a fruit.", answers: [apple, lemon, cherry, grape, plum, orange, banana, peach]}
  - {question: "Pick a job.", answers: [doctor, teacher, lawyer, nurse, judge, chef, writer, artist]}
  - {question: "Pick a river.", answers: [Nile, Amazon, Thames, Rhine, Hudson, Jordan, Congo, Mississippi]}
  - {question: "Pick a country.", answers: [France, Japan, Brazil, Kenya, Canada, India, Spain, Egypt]}
  - {question: "Pick a virtue.", answers: [courage, justice, wisdom, faith, charity, patience, honesty, mercy]}
  - {question: "Pick a meal.", answers: [soup, rice, bread, salad, pizza, pasta, cake, cheese]}
  - {question: "Pick a poet.", answers: [Homer, Dante, Milton, Blake, Frost, Shelley, Burns, Pope]}
  - {question: "Pick a dance.", answers: [salsa, ballet, swing, tap, jazz, folk, disco, waltz]}
  - {question: "Pick a gem.", answers: [ruby, pearl, amber, jade, crystal, quartz, coral, opal]}
  - {question: "Pick a currency.", answers: [dollar, euro, pound, yen, franc, peso, crown, rand]}
  - {question: "Pick a game.", answers: [poker, bridge, tag, bingo, cards, dice, pool, darts]}
  - {question: "Pick a taste.", answers: [sweet, sour, bitter, salty, spicy, bland, rich, mild]}
  - {question: "Pick a composer.", answers: [Bach, Mozart, Beethoven, Wagner, Chopin, Handel, Verdi, Haydn]}
  - {question: "Pick a fabric.", answers: [silk, linen, velvet, satin, nylon, lace, felt, canvas]}
  - {question: "Pick a gas.", answers: [oxygen, helium, neon, hydrogen, nitrogen, methane, ozone, steam]}
  - {question: "Pick a god.", answers: [Zeus, Apollo, Thor, Odin, Athena, Ra, Shiva, Isis]}
  - {question: "Pick a hobby.", answers: [reading, cooking, painting, singing, gardening, writing, knitting, hiking]}
  - {question: "Pick a room.", answers: [kitchen, bedroom, hall, office, library, attic, cellar, study]}
  - {question: "Pick an ocean.", answers: [Pacific, Atlantic, Indian, Arctic, Southern]}
