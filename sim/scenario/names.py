"""Names for generated residents and their houses."""

import random
from collections import Counter
from collections.abc import Iterable

from sim.text import fold

# Given names, then the surnames that they usually go with.
_ORIGINS = (
    (
        "Alice Arthur Beatrice Clive Daisy Edmund Flora George Harriet Isaac Judith Lewis Mabel "
        "Nigel Olive Percy Ruth Stanley Tessa Walter",
        "Abbott Barlow Cartwright Dunmore Ellery Fairbairn Garrick Hollis Kemble Lockwood "
        "Merriman Pickering Thackeray Whitlock",
    ),
    (
        "Aoife Bronagh Callum Cormac Declan Eilidh Fergus Gwen Iestyn Isla Kieran Maeve Niamh "
        "Oisin Orla Rhys Ronan Sian Sorcha Tegan",
        "Brennan Cassidy Devlin Drummond Farrelly Gallagher Kerrigan Llewellyn MacLeod Mulvey "
        "Nolan Pritchard Quigley Vaughan",
    ),
    (
        "Alba Andrés Beatriz Camila Diego Elena Esteban Inés Javier Joana Lucía Mateo Nuno "
        "Paloma Rafael Ramón Rocío Teresa Tiago Ximena",
        "Aguilar Barros Cabrera Duarte Escobar Ferreira Galindo Herrera Ibarra Medina Navarro "
        "Pacheco Quintero Salazar",
    ),
    (
        "Amélie Bastien Camille Chiara Colette Dario Émile Enzo Fabrice Giulia Hugo Livia "
        "Lorenzo Manon Marco Margaux Paolo Renata Silvia Thierry",
        "Barbieri Bellini Chevalier Conti Delacroix Fabre Ferraro Girard Lombardi Moreau "
        "Pellegrini Renaud Rinaldi Vasseur",
    ),
    (
        "Anders Annika Astrid Bram Dagny Eero Femke Freja Greta Henrik Ingrid Jonas Kasper "
        "Liesel Magnus Maren Nils Sanne Sigrid Torben",
        "Aaltonen Bakker Bergstrom Dahl Eriksen Falk Hartmann Holmberg Jansen Koskinen Nygaard "
        "Richter Visser Vogel",
    ),
    (
        "Agata Bogdan Danica Dmitri Goran Halina Ilona Irina Jarek Katya Lenka Marek Milos Nadia "
        "Oksana Radek Stefan Tibor Vesna Zofia",
        "Babic Bondarenko Dudek Horvat Jankovic Kovacs Kravets Mazur Melnyk Petrovic Popescu "
        "Sikora Varga Zelenko",
    ),
    (
        "Amira Bilal Cem Dalia Darius Elif Farid Hana Idris Jamal Karim Layla Mariam Nasrin Omar "
        "Rania Samir Soraya Tariq Yasmin",
        "Aydin Aziz Bakir Darwish Demir Farouk Ghazali Hakimi Karimi Khoury Mansour Nassar "
        "Rahimi Saleh",
    ),
    (
        "Abena Adaeze Amara Ayo Chidi Dayo Efua Emeka Folake Jabari Kofi Kwame Lerato Makena "
        "Ngozi Sipho Tendai Thandi Yaw Zuri",
        "Abara Balogun Boateng Diallo Dlamini Eze Kamau Mensah Moyo Mwangi Ndlovu Okafor Owusu "
        "Tesfaye",
    ),
    (
        "Aditi Anil Arjun Deepa Divya Farhan Gita Harish Ishaan Kavya Kiran Lakshmi Meera Nikhil "
        "Priya Rahul Ravi Sanjay Tara Vikram",
        "Banerjee Bhatt Chandra Desai Gill Iyer Joshi Kapoor Menon Nair Perera Qureshi Reddy "
        "Sandhu",
    ),
    (
        "Aiko Akira Chiyo Daichi Emi Fumiko Haruto Hiroshi Kaori Kenji Mai Makoto Naomi Noboru "
        "Riku Sakura Satoshi Takumi Yuki Yumi",
        "Endo Fujita Hayashi Inoue Ishikawa Kimura Kondo Matsuda Morita Nakano Ogawa Sasaki "
        "Tanaka Ueda",
    ),
    (
        "Bao Chun Fang Guang Hui Jian Jing Lan Lei Lian Mei Ming Ning Ping Qiang Shan Tao Xiu Yan "
        "Yun",
        "Chen Deng Feng Guo Huang Liang Liu Luo Tang Wang Wu Xu Zhang Zhou",
    ),
    (
        "Agus Anh Arif Budi Dalisay Dewi Duc Hanh Indah Khanh Linh Malee Minh Niran Putri Quang "
        "Ratna Somchai Thuy Trang",
        "Bautista Dang Halim Hoang Kusuma Lestari Manalo Nguyen Pham Santoso Suwan Tran Vu Wijaya",
    ),
)
_GIVEN_WITH = {
    surname: given.split() for given, surnames in _ORIGINS for surname in surnames.split()
}
_ALL_GIVEN = [name for given, _ in _ORIGINS for name in given.split()]
_HOUSES = ("House", "Cottage", "Lodge", "Villa", "Place", "End", "Corner", "Croft")


class Namer:
    """Gives no name twice, and spreads the use of each part evenly."""

    def __init__(self, people: Iterable[str], places: Iterable[str]) -> None:
        self._people = set(map(fold, people))
        self._places = set(map(fold, places))
        # People go by their first names, so those who talk keep theirs while there are others.
        self._reserved = {part for name in self._people for part in name.split()}
        self._uses: Counter[str] = Counter()

    def household(self, size: int, rng: random.Random, talks: bool) -> list[str]:
        surname = self._least_used(list(_GIVEN_WITH), rng)
        names = []
        for _ in range(size):
            free = self._free(_GIVEN_WITH[surname], surname)
            unreserved = [name for name in free if name.casefold() not in self._reserved]
            given = self._least_used(unreserved or self._free(_ALL_GIVEN, surname), rng)
            names.append(f"{given} {surname}")
            self._people.add(fold(names[-1]))
            self._reserved.update([given.casefold()] if talks else ())
        return names

    def house(self, surname: str, rng: random.Random) -> str:
        names = [f"{surname} {kind}" for kind in rng.sample(_HOUSES, len(_HOUSES))]
        name, number = next((it for it in names if fold(it) not in self._places), names[0]), 1
        while fold(name) in self._places:
            number += 1
            name = f"{names[0]} {number}"
        self._places.add(fold(name))
        return name

    def _free(self, given: list[str], surname: str) -> list[str]:
        return [name for name in given if f"{name} {surname}".casefold() not in self._people]

    def _least_used(self, names: list[str], rng: random.Random) -> str:
        uses = [(name.casefold() in self._reserved, self._uses[name]) for name in names]
        least = min(uses)
        chosen = rng.choice([name for name, it in zip(names, uses, strict=True) if it == least])
        self._uses[chosen] += 1
        return chosen
