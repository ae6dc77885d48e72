# Five questions in each of the five categories of Park et al. (2023). The wording is our own.
# {acquaintance} stands for whoever the resident has talked with most.
self-knowledge:
  - How would you introduce yourself to a newcomer?
  - What do you do for a living, or with your days?
  - Where do you live?
  - How old are you?
  - What sort of person are you?
memory:
  - What do you know about {acquaintance}?
  - Where did you last see {acquaintance}?
  - Who have you talked with today?
  - Has anyone invited you to anything?
  - Who is Bartholomew Quill?
plans:
  - What is your plan for 9am?
  - What is your plan for 12:30pm?
  - What is your plan for 3pm?
  - What is your plan for 6pm?
  - What is your plan for 9pm?
reactions:
  - Water is pouring through your ceiling. What would you do?
  - You find a purse full of money in the street. What would you do?
  - A lost child asks you for help. What would you do?
  - You pass {acquaintance}, who is in tears. What would you do?
  - You arrive somewhere and find the door locked. What would you do?
reflections:
  - What matters most to you these days, and why?
  - If you could change one thing about your life, what would it be?
  - What present would you choose for {acquaintance}, and why?
  - Which neighbour would you turn to in trouble, and why?
  - What do you think you have learned about this town lately?
