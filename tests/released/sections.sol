Level-Id: e181545b421114a9 (One)
Solution 3/2
rRR

Level-Id: 6e72de219ed780f9 (Dépôt)
Solution 2/1
lL

Level-Id: 47bf0405702228d7 (3)
Solution 2/1
rR
