format: 1
title: Night Post
start: lobby/entrance

variables:
  rings: {start: 0, min: 0, max: 3}

items:
  key: {label: Brass key}
  letter: {label: Letter for room 304}

events:
  post_taken:

endings:
  delivered: {text: "Thirty years late, the letter is home. Behind you, the lobby bell rings once."}
  opened: {text: "The letter offers you the post of night porter. It is already signed, in your hand.", win: false}
