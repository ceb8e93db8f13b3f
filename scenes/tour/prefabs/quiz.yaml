label: A question
badge: question
