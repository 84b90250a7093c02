version: 2
method: tree_key
model:
  id: HuggingFaceTB/SmolVLM-500M-Instruct
  backend: local
  served: [HuggingFaceTB/SmolVLM-500M-Instruct@753c175]
fitted_on: 100 images of Flowers
marks: ['The replies of HuggingFaceTB/SmolVLM-500M-Instruct are recorded from an earlier run, not asked afresh.']
basis: exact
classes: {'0': daisy, '1': dandelion, '2': rose, '3': sunflower, '4': tulip}
key:
  confidence: [0.6978049631971575, 0.6790396133164125]
  confidence_by_class: {daisy: 0.246922, dandelion: 0.259084, rose: 0.026456, sunflower: -0.113342, tulip: -0.244573}
  tree:
    question: What colour are the petals?
    answers:
      orange:
        question: In which season does it bloom?
        answers:
          spring: tulip
          summer:
            question: Does it have yellow petals around a brown centre?
            answers: {'yes': sunflower, 'no': rose}
      pink:
        question: What is in the middle of the flower?
        answers:
          petals: rose
          pollen:
            question: Does it have white petals and a yellow centre?
            answers: {'yes': daisy, 'no': tulip}
          stamens:
            question: Does it have long, strap-like leaves?
            answers: {'yes': tulip, 'no': rose}
      purple:
        question: In which season does it bloom?
        answers: {spring: tulip, summer: rose}
      red:
        question: In which season does it bloom?
        answers: {spring: tulip, summer: rose}
      white:
        question: Does it have a fluffy seed head?
        answers:
          'yes': dandelion
          'no':
            question: Is it a wildflower?
            answers:
              'yes':
                question: What shape are the leaves?
                answers: {jagged: dandelion, oval: daisy}
              'no':
                question: Does it have long, strap-like leaves?
                answers: {'yes': tulip, 'no': rose}
      yellow:
        question: Does it have a fluffy seed head?
        answers:
          'yes': dandelion
          'no':
            question: Does it have yellow petals around a brown centre?
            answers:
              'yes': sunflower
              'no':
                question: Does it have long, strap-like leaves?
                answers:
                  'yes': tulip
                  'no':
                    question: What shape are the leaves?
                    answers: {jagged: dandelion, oval: rose}
  prompt: '{question} Answer briefly.'
  questions:
    What colour are the petals?: [orange, pink, purple, red, white, yellow]
    In which season does it bloom?: [spring, summer]
    Does it have yellow petals around a brown centre?: ['yes', 'no']
    What is in the middle of the flower?: [fluff, petals, pollen, seeds, stamens]
    Does it have white petals and a yellow centre?: ['yes', 'no']
    Does it have long, strap-like leaves?: ['yes', 'no']
    Does it have a fluffy seed head?: ['yes', 'no']
    Is it a wildflower?: ['yes', 'no']
    What shape are the leaves?: [heart, jagged, long, oval]
usual:
- question: What colour are the petals?
  answers: [orange, pink, purple, red, white, yellow]
  prompt: What colour are the petals? Answer briefly.
  numbers: MYVewVfYbsHhkFzBCptAwc1DI8EHGCzBZuf8vBh6EryBTIi8aX2gvKQwg7rczsS6bNvRQI8MSEBBB5JA+3PpQK8vOUAnzORAEnTjQN8awUDUoOdAlwKKQDtj0EBB6utAfJzNQMF94EAt0uBAHip3QAg15UB0gsVAXb+hQHO950AqzNFAlgvKQDXWs0AdeN9A0djSQEEL5EDIjZlAVQNJQIIoxUCVKc9A1ninQMj1nkDDGtJAXTTqQDNP2kBDaMVAGJneQPTA2EB5YNdA483sQFBwi0B1b+JADtOjQN55l0DZ9o1ABHs3QGzEpUCJJ5NAGkV3QPa1oUAm3uFATmh7QOnzxkBhgLlA6ASSQNPYpECY/cdAnjnoPoOKokCpaG9AtOG+QPOkoEAcAcJAUa+FQPkBvEATM8dAiYWgQFQkwUC+9ZdAkMlyQPzH1EDDetdA6XbHQA6F1UDA/JdAhSyqQAovokBeTpJAJB2uQLeou0DW0p9A9uejQBy2hEAr8olAtt+VQA53fEDsIzhAIEe8QC8gqUAPw7JA8fuGQE4UbUBNQ4xA1P+IQPpG/D/WHoFA9HzJQPSvsUB3PiVAD35wQA==
- question: Does it have a fluffy seed head?
  answers: ['yes', 'no']
  prompt: Does it have a fluffy seed head? Answer briefly.
  numbers: 1z1swL94m8CS8gG893kUvdj/qj5N4wQ/ut1YP8xFMz5Kerk+99F6PAsapj6co+k+4RLSPhRkFj9CKo4+nrl4P+rV9z7hFww/t6pLPw0owz55nQY/JEkxP6zTUz9SnRM+SqIQPmIX9j7vVrE/RqC/P9kuBUCPN4s/qkPcP8/edD/+ECM/0ZIsPvWrMD6D1hA+aEgHQOGm0j+yl7U/+VEEP9vPGkAp528/6DOEP4guvD9QdGA/EOIpP2utlT9dtWg/1Q8xP4IjZD90D80/NClKP1g4Lj+JCmc/zDs7P14LfT+1lK8/BP1zP5is/z5kOqI/YbdOP4ZRyz70HmU/Lax9Pwd1Jz+pyEM9D548P4s0mT5sbwQ/3MCzPu8QAT8DRpE/4YcaP4/vRT+Xo4Q/qyFJP1cXzD6OzU8/loJfP68vAz9Rz6k/j1uBP2v7LD+UFSU/lp8ePwu4xz8KOIE/5lyHP/5i1D+NMoo/Su1hP8/Wpz82x6E+m3epP9Gs6T+qyTk/uNeIP1G7pD8+dCw/ueNeP+U1kD9XeYU/6uh+P6t5tz8=
- question: Does it have yellow petals around a brown centre?
  answers: ['yes', 'no']
  prompt: Does it have yellow petals around a brown centre? Answer briefly.
  numbers: OmDpvzGjjcAzHUm8EX46vvK+Wz6aQ64+Sso+Pk1Vnj7FZeA9EO4MPzC9PD58K9Y+FUAePjRjED4BJVw+cFnsPYIdMT5KDVQ+CqjTPo8ZBT6ecH8+EqWVPrmoTj4GcZY+sy+WPmmxzD2kGZw+riu6PoR82z4XB2g+WbYsP7TpqT5mfXM+OwLVPXyLcj66GWg+diBHPuZEtj7Inrc+SVPIPNZvZTwP678+tntkPtvzuj5Nty4+Mx0fPqKN/z6aan0+gAs2Pkwzxz6SsC0/bV6xPv4iMj9zqWQ+N2LzPom6FD+YrVE/7SWYPlmeYz5vHgg/6E/hPrUsiz5OXHQ+19IJPgp3VD/M4qE/ubVmP4oE9j7tL24/BfOLP8sGCT90320+atuPP1f7DEAHzUE+RLtBP9BxIj+N7oc/m1odPyD7gT/6D4A+6Y6HP+5fzz5X8gY+r0G0Ppno9j4lO68+S/uXPjedkD7iVU8/9U0SP+H9Hz/yEzg/3RerPhJjhz6zjhs/aTzoPZ8r2j1AhWU+98siP8lHSz5iMRs/8sk0Ptliij0=
- question: Does it have white petals and a yellow centre?
  answers: ['yes', 'no']
  prompt: Does it have white petals and a yellow centre? Answer briefly.
  numbers: n3wLwKaRzsCIVhC7+ZoMvl8pGkCXH6w/OPWfP7xiGEDzzyM/JwQlQCU6F0Bcgd0/bxQrQItj+j/EFAlAoF0WQEpC5D4xrSxAV7QWQAXV/j4+5ClAfEskQNiZ9j4SiExAB34OPxnZJj7PF7w+qn5IPnK3WT/EP8E/HTerPwoifD4z2dQ/AWQIPoMz8z31HLI/8yufPzbeyD7zp8c+c3/gPiOieT+lBzo9PaiGPApBfz2KT3Q8lan3PujY7j9pJGw/O1u6P8uwdD9fCow+CSEmP41hzD6SV7g/F94WPv+1Jj/V1kg/NkXrPnsZhT4rnC4/L/kmP2WQxzxmpOo+AsNdPYa+nD7RyH0/fF7MPXfL1T0Z5Rc9KbhrPjwoAT3+UKI+Z8raPszgYz7OgXI+6YPJPpAiCz+LaG4++GhRPqjEkD7pJvM9Kw7LPnYWHD8xr4o+5l0GPpMzgj9hodA96YJtPzl7Pz8wZ3g/FH0GPzc7Lz8Je8494nq8Po5LAT9EWi8+herRPtuz8z1IyL4+e1PrPjutAT1qYEc/NE4jPxNVsj4=
- question: What is in the middle of the flower?
  answers: [fluff, petals, pollen, seeds, stamens]
  prompt: What is in the middle of the flower? Answer briefly.
  numbers: Mux4waGbe8EUn3rBkwV9wTg8fcG/MBPBGOIwv5iJWL73vYS/57aBwNp/ZkBd8JdAnTmJQNOyUkBioIJA6y1ZQHNDOkDeLKFAUOWBQHytQkDMDaBA3X+AQEFJZECoX1NACxEtQNpZRUA9k4RAATmMQJY2fUCzbF1A7t2XQHl6Z0BGYotAZ+unQL8ylUAQQqhAzE6RQJz2g0AkxZ5AMc52QIoOukArK4xA/3GtQC9Cr0Crh4ZA8tCVQPaMoEByRY9AJmKQQN18jkAYTOw/M89kQNQze0CqYX1A/ANlQFgbe0BqUCdABbGZQMErgEBF8G9Ao4dkQNZsZUC5p0tAK6x7QA5aY0B/CntA5717QCyN5z4YPWVAscZ6QJO/a0D0UaVAp1J3QLAkiEDynHdAaMSrQF83oEBKzIpAm3mAQB7Dg0BpMUFAHs1dQAVnp0Czgl5Atf11QKURXEAfbJNAJG5wQNGBiUDghlFAk2c+QGTmWEDvylxAa0J6QBFBXkAk109ACLdrQIaooUDqVGZAFDtKQCYLO0BuiX1AufaTQBWxg0DTNGpAuDpUQNp2jEDO5IZAzgM8QOv6U0A=
- question: Does it have long, strap-like leaves?
  answers: ['yes', 'no']
  prompt: Does it have long, strap-like leaves? Answer briefly.
  numbers: 1fItwBwN679HTpa+53GQvRkRNz6XxXM/TFipPz71GD97/eY9/Dw+P35bPz9trs8+3mSTPzw39j4hl7Y+DZEUP8CGqD4b9Bw/c1WUPm2nCT1LZS8+Q9FmP9lI4j2qUgE/RM5VP8tQfT+jgww/AZmAP2mZBD99N+Y+8O9cPyzm5j0/fIs+0/zzPnSzXz8S0bQ+BNr/PvwXAD8LwFU/rSAjP7f0Mj/E4YI+lGF0P1DfWz/0Grg9vqREPxaaHj8fpUM/HxbDPn2/cj6hSUU/yc+ePss9tD6H0N4+dN/LPkgnCj/D7Vo/oX2yPvhHDT50swc/cdt2PV8m5T0LayY/LyPhPl2ooz4+hmI//0+sPm0aBT2oNFE/a34gP+BhXz5ZN8w+EoiLPjckAD/zJXQ+k1oPP9DwCj6uaOQ+LJ8aPks3yz7JCAk/BdCrPpa7WD2cNdk9ME9uPu2plz5YerM+tPGfPhH1Cj6zx3g+RyhkPm1thD0f2oU+ovEqPhvM2T7qoQk/bvqpPlS4Xz+PluQ+9Eo/Pkb5vz66Eq4+8+ILP72SzT4=
- question: What shape are the leaves?
  answers: [heart, jagged, long, oval]
  prompt: What shape are the leaves? Answer briefly.
  numbers: BYyqwOuBVsFb1yvByyLdwBJjTb+9Pd/AH4qYv8SHob+kC29A3mtgQI225D+WeZFAV5knQGS3eUAHtmpAxwpbQN5AXkDaTHBAS3NeQMpnR0CmNRFAkvdSQJB+UEC600VAWZkkQEaXRkDFHDtANdBoQPCXbEBsMV1AO0+HQHuYWkBjzEBA57R8QBYHhUDCVApAOGZaQIUwNECsoUdAklkFQLHYMkAn4lhAdrtRQNL8Y0COMj1A3+w5QJ0WZ0BEMHFAwSKIQCNVSkBr9XdAfCCHQAmedEDkE3dA69OGQFRQZEBYM4ZAyutxQOPVeEDk8FJA+7ymQKdGh0CWXnJAWqNTQIRBKEB14VVAdB+IQLdOWEBuc5xAGDNVQDsYXUC4YV1AYsuIQHwCR0CZOChARVxXQETJX0D+VHJAZecXQNmEckAjFDZAHnp5QO5QP0AQa4lAvIByQOSdXEDMxUBAd64zQJ3WS0BMAh5ATJl+QIAQWEBof0dAexhLQFyyZECIdoFAv7l6QJ7MYkC7L4RAARNFQHfNNUB1nXhA1T7OPwCTH0AF1llAz+kmQB8I/T+zHTpA
- question: In which season does it bloom?
  answers: [spring, summer]
  prompt: In which season does it bloom? Answer briefly.
  numbers: xFeHwOkcnMAxS8C8cFKhvAoP5j6ZP1M+ZEzSPZzfRT+iMs4+sZkRP2J0Uz9Xo3o+d55JPilELj/qpSE/Nhy3PlfJcDzJ70c/4ZuqPoULTz7NWxQ/dPSOPsPm2D27U3g/phIUPWAvKT/Zxbo+DvYMPpinHj1mofc9pOumPkgg8z6pE+0+tOjePWbMNT8f4yU/4bzsPABrMT5tCgU9qjdEP/IFbD2anAc/AnOHPvY5lT4NA8s9prDwPqwi8z2FXiY/xlTPPEnqhT1HiJ89NFmZPxaXXD7KQwg8PZhGP65Rlj9GbXQ+BQGAPmwZ6j5QrEQ+USKsPqsyCj10NsA+jU0RP48hvj+YQr8/wIrtPxHF8j+3UqM/zlOiPz8xAkCgjU4/eIn8P4R5zT9Of40/NkZdP6uWij9hMaU/8/jNP+r+qj+JfwZAC+r9P8TSiz9okls/IwPMP3RURz/F/Kg+mG2sP5eJ6z5zbg9AapWtPxJhET4yIbI+bB7LPsR2Xz/qrzw9RU9xPylSMj8H8Zw/pRmUP5RNfT9gThJAOFDxPiTGDUA=
- question: Is it a wildflower?
  answers: ['yes', 'no']
  prompt: Is it a wildflower? Answer briefly.
  numbers: dIUcwF8vacC9LNu8vKEGvj8B4T8c76886qL3PpAwlj9FPOc/1LaKP5AefT8hHkE/G9dHP2LpoD9Es5A/qIg3PyletT+wPqg/2PFUP4UcVT8H8Zo/58WKP5+wlj8Xd3A/IMH2PllURz/0O8I+cVd5P03MMT/JBn8/qHwuP2HAoj+54IU/YcCGPy7L6T4CJ5s/2qSJPzewgT+Majk/G8e7PoP90D+lDnY/5/rJPi9cjj+5TQo7Wy+FPvMnkj72zbI+APzzPDGqmD2qdvE+dXeTPiRgKT58PaY93uPGPlnJbD+8aG8/b1qSPt7IGz4wz9o+VQApP6geID/YHFY+ELJ4PZhhUj9XQi8/sYxgP+gNmj851p4/suxhPw5Mmz4dG2g/lh2zPidCbT+MjPU+fAiEP5Wvnz6nn1M/iihYP+rIdD8TeZU+LvbIPnOznj95/R4/K9DDPpUeKj+Xt8w+7Vn6PscXeT1mhcs+CRWqPn7jgD39cTM+wZ+mPpiWxD0zFfw+XiwBP/YKlD99X9w94IEoPwgOiD8WVWQ/YxdkP7plwT4=
- question: Is it a spring bulb?
  answers: ['yes', 'no']
  prompt: Is it a spring bulb? Answer briefly.
  numbers: ty1lwI+djsBoBgm9EN3svE1Alz8P0pU/BD9XP4zDxD96d90+pUuKP5mJxz/oXsE+qeMKP7GVhT9dato+dp2lP/CTpz4T344/GpmAP+fjJD/XHbY/DBvjPyCWGz9SQgo/7VruPhhNZj/QqY0/K6Y9P3Y6wj4JBk4/X/K0P9PcaD/Ud5k/aqclP1fqqT/uE00/r7tlP9O4oT+YNZo/SdQfP1w1HT+ogq0/hRgZP/MOjT8UG9Y/OlZ7PncPkj/tszE/CumfP6+ebD8Ul3E/5wgpP4EknT9/bZY/RYdkPsPlgT8BNsc/5MQeP6IAAD8AaX4/YcobPivgKj48Zos95ztEP4m8Jj1I2kM/yZhEP50bOj63l7Q/VXGLPzDPPz89Ong/dBNMP2dmjj+x8Us/JmFQPg3mHj+V4YA/tv1UP7CTGj+Mp4M/hZ1tP7UQjD6Hf5o+rpgfPzADhz2fuo8+8isLP3Xnjj0RoSA9kYtfPpVHDUDpz4s+P2uiP5Ishz83HKA9ULctP9L/9z5UjSw/xQMpPPmz+T0wWew+VMklP3dxtj4=
fitted_images: BAC7MP+I/sTuZP5iq3B7mHGcyYzJmNmg4WDk5GiYACAGeRP5SflhuXCPdHVGcUcpRyEHMU85SwVYSR+xN7EwzQ2y5aJ2w/gTcEwCx+aTZxuDOwJvBG0GDUYdwx0nPUG5EoowRrRKVRWHabRruEq4zSKhQeuxmTs2O2WzcZ1luvYTIscTzZO5qaOXaZVyh1eWOZctl2zrYqMqsyAzcRPtURaHcjB6qZzR/tH7U+Nmda523ubE583mz8XZYeTv472tGeiZ0PWm446bXpnku+B04eGExUy2mI7AgyD4ITlBERgdERmgEPBE8CySRtkX0RnxCvGp9Yx3ineSNDYoMGAwYCEzOSYpJCks5lmCdiHMqRk2B9TmseYWdNxmPeXdmZiyIYykjJTY0rjB8sp25S5hDDeZw7RHvMPs48SmRaGh6YMjswkTF1Y35VMcURx3+HJZ9rP1QPLJ1on8seQuHlYD0yZLJ7s7MyJ7LM86AzeTMbMz4zqzKPMo2zbLPnM42zGvJ0QOFak+3yq1VCVSZPIodWJZaOCzwHOAg46nhqqBjrUo9HjkucR1hHcGe05+hnyFnIncCW4XZKfkY2cqbBdtEyliK3gqPCp+upa6o70asZnRifGM04xDyUPPdpZilkKmLWXMRpOIs6i1ac6zyo4yUbNdYlkHZOVtzbYpkksyyxQx2hLmGtkzkk2GzbZTDD6QppPik5Mnm5PGu2YzWZnYyjNxcfhRPIi0xJqJhsHG0yz55OTWBtZK14NzpzOnPSctNlwSjKpcLFKe04aGg5M3tlu2+QV1rlOSPpAvlZcezdI4gXsQWFhbIH0AXVB+gHzAfIC/CJ2IKZg5GEiEaNBpiDk8Mb15z2pD7EfxZtdEiyWLHMap3S3XPNcsq2w4TLtYOZvZm82fbJZ42TLI1mLMYs5jdGMy4fLpcYpxi2WHRec8ijyKdpo22Dbac1vJM824zMz0jOdhfjFVKfmO7Z/vG0LsEq2SLRptWyxniV+C2pZaFtpksmZidvdmNWI1UtU6RnJLMbOZr0idxN3H2+PTY/OCeaK9RjPKOwvcPW5Ncc1JNA4w3rgVjdeE1mpOZz53lmWnaMMKvxI/8VNpJfUxyUmmkwM2AlrDFkO0vHGUYxQjFGM0IEwzTDYYNzAnQCaETtkM2RjNS7lbGXNJc8Fw0XwZS2ljJT3KfU12rRLFWt1O5JyZdCJmYuZ4thSMhzi5mStZUU7jDnObLIKcY6bjLFhKyGrpatlq6yr2CcyZ/Mp0socqOworwuIK9Qr9oszCWcQ5JOZk0tiT2MHigOa4+bB0uPD86NtE9yA5sR+iBQdaxk2OzQvLC82LzQzfWtqbOsLxyuGJ1bl2KZYgjiimeGBiRGjcKfOMYMliSWHJYclhyGlIa8zhjPEYWQxUzFTMYH7g/MB8wJzHHMWchY6FjsuYizjXGsoayZLM8IS0g+Fhi2fJRcwZzGcO5rzLYrrGUo03obso/B74FvyzZTnlPGmgauBmcGRgbSBtmC+EJyA2YDliOSC5MD2xPxEfGA/IblOSGZIZYYdUh+jF5OOp5gncdM13jbm0mrzUzFYcdh5usoa1h2WLNIdml9Z11tHG2MfW5pXnjeeZ6znaadRmlHDN4elpESWRphzEmCcfxh7HLYclR3ZnXFYsVKdFZ1dOcSUnlBR2ymgz3My1yqkp6SN2Y4abSbJJEolamZrRutNyHHK2WLJNyBjGGrM5k9qSzmbNpmkZHzoOWaRx4vtGcnU4dGJ4GWsZcDl4GXkZcCl6hXpVPmN8Jzw3HpUPsQ9id28/szhVmUcOhyMNKd7cfxozMjAiN/o0nDa8eX5PRi54WIpQjHCM0Q7TJzKmUrRSp5IUwpWQnZ59y/zHPtPZcnoaWxg3AiwSaTJn4a5gG405CT744bHMeY4dx55LHJOZelC2sj4ZjNiHGIMYkwm7DDgoOKd5NXkyeyNLC0tpSmt8p3iHPMeO5YVtgMmYnVjNUN1Y2WtPPk18yTGVAx0PNYAAoADPAE5YCLkPPCY+BjoGOYYbjlv8GU0pafZw0HRmgAQP7w/8vwBer60PvAsJT/VUWEuqlSqCV+tVsr1oqFSBcJcCM/g2Q/8e9+bY/Jzs3KHc/vAHOwAjHHIsBWTiR4Fx1RYc3FkrazN2hiziXug1jUmRLWNmb5ncmZRmMWl7gXq4fGc9T500jOBeoPgt4y8kHwSelbE7LWJbwJJ1tk2DN8w0KbtTqC4QlQFH60e/FBDiUvrR/fncaLtx4KugXoM5fMs4xsM8z3k0zpuWzyEweBgWzaXjbC5YHpeBZs54hKTmTZsbgmJtaBq2TN3rMeBibMoV7BiXXrXtHuPopVqFQ5p+JsWoGpcjMPyOE8Fkv9+lMMoAg9/dunJVafb2AYWMtSA2dkfXemaZzOeesAL0HQIiymz/7A3p25hLyPBjhyunJebkTcx0THkMdQ5+RuNG04V3xmdkI2YrXqlWM16HvsWsvFFKU1tBDrG2hJSy4fi06T0OGS3OsD6ayzI6Xok1f8RP5IPLKBmHmabAo2FUKrR86MtB7/hVHd8NWqdoiUjSKzaWGNfjte3YjathOxbMHjA5h8Fcl3Q51s6OiXGJgTMdLMjDq7cmLO7xM9tmNub4AZHWPiiYm9mIA7/cyYnNjkCe2JkY+HC0wjPTuJQEoRBsL5EHzA+EH8AejB60irLZAlSFvk3NTpbHVeyjiD9bu8ffC8cKlhAZUXlmUKeNSWP0B/YcCVOWvUtqEXKgjNbPPhFnMfUzmO4K6CfKfY5xcyxTT/CX1SyNU2+QZoQi/nOik+uTTQEc6phiuHGvjpGPbL9sm4wfDI6ETQJtBq8kboQ3juOGPNtomw9bPy6PD9p8bKU1pcJWNpIX+twpg0v84p2wSWsmwmzgtmhjWI8dnHBUcHDrWYJir1MOu6xXxTqqWaxhk0vPlHYpslppjzuP3yDMwYOCJocyjZGezCcsZ5Nczl5ubzNnDGHMbJOPgM+I54z3ZPdwvFS0nLmaWI+0j3UP9jrTbO9z55dnnpDgVodWi3h3T9Cr3OhOj3T5IhI/Xwg4xQP67iEB+nyNkQUxXT+LxTFz+1aq/AzBDXDoauR8LONZZXM/gG5NaIuRJuYNGAYzGW7OG1Yn88rJJRqNp3OZnSOCnc+SP204s5FB8U5b68P+b5iLlHgUX4UxBpkvdab5bzWkWCglJHnhkdBu3SoCNV9mqulVk4LAbo3N06o0XaCtLcCPivfaK1WSD+xpmHJ6TtrSyTwtJZx5tLakxktJhqXSyWtltIeWWZKQzRqvGs+NPUV45jjmmObY5E8JsxiRtJm8kLuWG3Q2kpmamdhJ+QG8seSR5pXikeOF0wn+CbwdsI18zVmNabeSpGRcxg65AUTEiWzVnkvtrZ3TY0ZNjfCwmtb+72WNoJOCw1gzasWw4xgzT7J3s3eXZqdsrcyw2SU5oJKfTFZ5lLGR53MaOzBmeG4Jnc9vdDqgpQw05h+bJpw1gNt/UOiWSihUOV3Gh1ockoGFNjn9h25mJzqdS0NWvhk4bvKR75a2xxNg5W3YwNTNgq3Y8mhcTOG5bLm2qV2EgIfu0xLulvjIeCEkktqZx5mywxjNtUZTnOd49mmmSZNnmU2cbKaXpebLTtLO8j9pH2kdYDmzuSOdLs4Mxk/JjdvIzKWrJ5lBwHbGusXPxdO4yLaFq9T2asorEPf3EW0UXBwwVmOLmc3nxeOzZ5A3kh4w1nmkcywzZriLMp2BhtHJoskkz7Gaa4Z3ZYZr65LRJHAZNJivKV47mzTJKHTSe2TK6WaWzJuXo3wjLfKAV2Qs2+MZoHHGNI+cIPXZlCbyFz5JPpxrm+9khb0ivF3EphtjmVTEj84VOdLwSUt1xUPDTsSVHXiceZBKZY4htsZYpjTZY5zreZ6ZpmczdJpmckZhIM7bbZ0KPgI6ojaAJ4B3mFiMHMR4hHGJmciXSY8hD7BFsEmCnZZmbpwkB/uACXvz4A8b+gb2v9hCMLDMY/2YcwKMeRed4/hA4x+Hn/BwGB5+Pg8BH8AH4OB+4H/8PgHgPAc+D54dkuVw42lSixhTrU1psQmylpwW3hF2yi0vKRN7D9VenjmaHzY1PBZJjNjIEssSm6maZYp8jXwKMZIxGhwsHmyegPgA3iD6MPw+Xjp6ed54rhjmWM4w5jPpkDmTTzRnOJ7LxFMxvZWUZtom3pktmStrWmua1Kk8oMANy3YEBbLfoBDhSmb7pLSb2Q90jM0cu5scTmF/GD2GR0N/CJzKk+ejFtprXWjpFzzZQorrGCvv5GtokZTkHx2RK8ksTYLxuaOuOFjOd9HNO5pIK0wSNdQT6NIsqB/mEaT5O8M79jRmpeDWGEhnsEY2PG2uu7eF+X7bWSabbIIRZJscJt7JJwml57fcfhDAIRCU5P95PIVYMqM955JZOlHpTp2OdFGzkaaSJjKbbclJ5Nlkpn9mH94f2Qd9A7QB02DbeGL8IP4AqGZKbmLJssOL0s1zaeZLpkJNXMmW0KoW1nKEScTtOcGu4pvIG2mG0kH9oT1x+FjpTh9iPTcAW8Lt6oTQhKybO7DU4Sv5TvlO6mlGcWFg5eXJaoLWijKJFomsIWbUcixKscSxx9Au3hvezkuGDSuNOfa62hA2u7dDQ8E5zQGkxDyzDcGS1Ej7Zw2xOH6bPNfm2Tw8QTMCRMzkP72Am+K7DLS2+jOeaMm5MNppnWNJm8BtJxw0MdZsrXs8MnCMGJ8yuEh6SGwB9ALjDPCIysvOwOjQ/JnEYK8k61bqrOaE7UK58dwqslDFrU9ubK0HXIiVqKJ7WlEBuV1W86ZAr79IoboS+MJkqEarAfeDNThTZ5xmLjP4jL1ZKtyGaEnqVfLvu4nJhZzGNFs9UC2dMZw9hhhaDJsAjQUMJCISkQIJOQS7xOlljFdpv0N2DkRpFVijjf6pJ499jvuBoIQvncSUBLxNbnNic/lj3VDVVPYAxwi7jP0E8ULoonHMMekTMs2Rvq9heqMBPI6cwEePw3AXselNmPjkJZtKpB/LEd+Qx8W/EnHYZhpqw2oVuvXwRQqtjIzRuANZmZcu0vg/NOML5b/9lBfEHDC0kUNLw8RcbmzxATfxlEcPvdQVTzrBVjPLwDBHbhie4JcLarTR2MX3LnV7LdaPJBqz5BHLLB9jl8jAQEbMZv6jcn2mt2CIIf8oQz8YxYP7btezgBRTtKM7u8F9zkE+gzYAMl8w+zH0M+TTg5G2zY/NmsyczBvOWIZpwuvE0XU+j4YYyJC4gt3SeTeDqYaMztRStzjXOMuHJ9nDXIHpQdFpkHTjNvu05jTnQwhbQfsAnh8fn5wzE+ScecRUTMFTtKFfPuewB21OSMThAdO9upoBM0nfnkZ2jb+OxTpq6F8tjEpKWWRMJMV1jaYLsjYzNjVmlJKUsfByY2DHgMXAzNCW3IjuIe5CNkKzA7lgfGT4yR3Q0otCnmgG5Mhm5PM2nZpNMMtpnnZsmzKFJiCdybOZk1m3YmyozInLyKLHoDcMPIz5njhyjvFBm7ODTs3D7yE55kw5jLR3THPIsE2O5VoMeUKloMknTHxNRmzBLykHVlLyPXk8P8f95sjf4J8sgJIAfWkZfKE5SazGs+jUvl7R31hrpkRpxjpPyQmLGYfJpMmZzYbM3YBcQe6C7JJcA02TBk8GDiYfNz/JHk3rjaaHtsezYyJnTXYNdpt5mnmYaZqluiWSI9akZskzqRNSI3gzyxNriWumZuZmZftm3eb1orzi3xE/ErS9yeOxdLYDjBkxzApyTRxvw3uZViyWM4zNJnAbm+3zbHTKpgZMWJo59MZ7tLFLxrWzc5hsLNOZhHNI44Z/PHBpjstAMDgtrcPzMNbODzNZzljZBU5kg5w6Z+2bmZcXnGmay0LXdI50en5u3KO0g+CKYRIjPjkceTz4mmgCcgTsSczLp1qETIcVhjR0NhyC/zt/uBySfeN53TpVCWkZ1lGlhM0oLTUdlZqVS0WpJLOR4psmc08rbc9sdKU2572jnrHWzzCHMPLP+A/ZDxmKmbqsrQTVTsPHwc0jizYNWI6Yc87Pp/gGfsoG8zAE86eGLxA9zDZObhDEnnf2KknyBuxT2M/BB+VWYdZ4xPikypjqkPOQ45DlkuLa0dnA/aS2wr7S0EAb2T+b4iBuvC8kc66SXjYvfJcc+nygZC3kbGaoyTLQa8yMDpWzOOQ6Gj0PmKXN2IdO9rFapwUhztB6cNc+o9CNg2HWHeZJyu6qNy5qaqBG6hfoTTkBt9qBdo7z7FhV0RgeZmrn4RklsjLMPg9ue8NtHaxIU+m3ZWZPKLmQMlbSTuPcZmBsRs97D12GEPwjy5bbRgczpGFCgPM6Bzyx/9JoV8NtNuHgD4syXJpIjZE7h/IYqPDBjy9qfmDVQjyG0pOWcucatppMzg6HZx/mHdaNns2eTx7LXo5vE2Mzp1rTMPA02mS2JDU0OTA4WSx1PXF1WGbedrd2XGYcZJ90j9ToylJ+E2xDdSIgpaC/MfCDwDOP2aeLDz+P3i9qHDT01UVbzMA7i02z5ZRDP+yToTzHUrI7DOBxJ45J1i8xTObVpYQ1nmexpmxiZdlhybLIN8xsiNog+yCm0lMxKbk0mNW1wFAZe2WaqK0qdTOUzGoqsa9LhKR6akuVrZhqdk+t1bxH/GnVZQcfCzRKNvM31c8+JDYM4MRgm4vdwuxjCEnWrccoSqs67zQ1GCUhzxyqakpB1z1ttK1X8hh+HkOCJ9dO125vJvbQVlhbLc6Ua9g1LbSFjKxTLKVqZkiwaJSp2TSTrscYLhw8yTlMkOGx5DBmcOHZxtnEjAmvGaSpzqHZNvDjNZCNPK/cjEUiQ3/2yzwKCyLHFLOuZY8nsZkk8tlEnK4zU7YZTjKc7GHGzeUbONY5JcUhzwf+zDCJM6tZ2ce9LufJIkadL5nw4Pk8aCxOJ0AzMUs8wePA2R4fHQ/b4LGEpwzXpt1A81D/FN4I7EDm4NOA0jD+BN5U3jTamNxaxmOxWk4fYxFtAhxOsU40SRp2yEnL2o/Dkdl2uXZd3HXkzWMcZsTGM8UmWY7M2bPcIw1MbR4zFseJzX04FDbd0GofWmPnSFiSjZhge4a4Hb+bfXWzZFo2wMDkrdDYhd5LlwyPjObm8M+ZxLVz8DBb9NJW4abZhvDI8vE506183wOPZnyT4wwjPs4Mwy0R8JpIm3ZhsmGjmpY4eMPn5w/fC7ncfLTTHmLDjQjDD4/wjDD00YyzpF0MRmIudq/uBeAA+zTc1vTJ4serUufq50yjbnNG882TaEfJp0+Zqw2w4ZYWCK730axCEk5hWszpt5IJrMC+WdN/sAP99gWyMX7iSqJKZIKloK4mzh4ePRZmBnaOdkoMydzJ9stSbtI80OOQySD5UPlQyEikSaRi9FysyZjJxTLlMuQ5pzHnkuGA5s6cSpplH5VPxczGjWZEZgbnB6cPxwjPCD0ZfBN+M37m4PBw0XD54PnQ2Pyx7NGbeZ4zxpHuT+YPxobgh2ANYOea55jHmMeY5p7mnOYFzg8LlguWrpytng2cDp49kriG6CkRKa2oUL5E2uwvAJvpVoq7Qn/EY9jm9Evy7JOY14nqI2WPORRWnvCj5Wd3Z7LDs2eyY1hTksstzeXVasTOousqslOe0YN0J5fBs+Dt8aCkTT2acgZ8gvPgWL23YHxI7PG9jNMazCl4xiXZLEE2LsGfN2R4cR2Lrtjbi4GQcm7xUVccfOk27oHrmsw/dY5RJhQcglqUehhYyTyDtL9sufQA7AT4BHgU+VLiUupa+FroGzsZGRgZkh0aFkwWTAMZ9JzeBs/DbOEsc5wejJjMMcw7jjO+M3YyfiaeJp4mXGb08Y1t1J9t0AD7HjPn3OSV+AXCA0gQSEHVu4W7t8o+pPVYVUFbKj1qz+oheKlUepJbrlL9iF42gqrgI5b0V0al9mm4oXyxeWl5Zfl4tfhl8JT5p2lydlNjj0M3o1OzMaL2spE/B9HKApOrveMIeE3wThfCOfDCkP/8J6HAD/Afw/eg7ijuvNwe3E7dHtgfmju5H7gbWG84P3h6WT9YPtkW+KqTFZOzHjsYuXnQNwslDA0djJiKll7GVw936y1nBXP4+0WwQw1SzCtOLSEgZX4SSeZK9HvSS/4PJy5Pi9gdzPlh7SzoDoHgOugqzCroMvQw6jnKKUiOPNYslLDkkcZ7+WltYeJhViBWCFNMzVLGnMac4ewsxJ3GLaEu4kxiDiz7ttiEtFmHe9bgfiPLXzw1Hwoh2vUmMYkslMJBMPYfC/0A9gDmAKYAlwDHAIcAJgA2ADYAOAB4AHgAegA0AHQA///+/Pbg4cAxn3ee589jS/MPczidKN0pnKM2NzJ5+ik=
